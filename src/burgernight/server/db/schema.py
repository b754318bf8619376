"""The database as the newest migration leaves it."""

from typing import Final

from sqlalchemy import Column, Double, Integer, MetaData, String, Table, Text

REVISION: Final = "1"
metadata: Final = MetaData()

# A table is its entries, numbered from 1. The primary key settles races between requests and between processes.
entries: Final = Table(
    "entries",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("stored_at", Double, nullable=False),
    Column("body", Text, nullable=False),
)

codes: Final = Table(
    "codes",
    metadata,
    Column("code", String(8), primary_key=True),
    Column("table_id", String(32), nullable=False),
    Column("expires_at", Double, nullable=False, index=True),
)
