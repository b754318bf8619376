"""The database as the newest migration leaves it."""

from typing import Final

from sqlalchemy import Column, Double, Integer, LargeBinary, MetaData, String, Table, Text

REVISION: Final = "2"
# A backup of these needs no migration, since later ones have only added tables.
REVISIONS: Final = ("1", REVISION)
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

# By the SHA-256 of their bytes.
images: Final = Table(
    "images",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# What each table's first entry names, so that pruning need not read them all.
table_images: Final = Table(
    "table_images",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("image_id", String(64), primary_key=True),
)
