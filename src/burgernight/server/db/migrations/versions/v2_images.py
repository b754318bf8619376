"""The images of decks, and which tables show them."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "images",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "table_images",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("image_id", sa.String(64), primary_key=True),
    )
