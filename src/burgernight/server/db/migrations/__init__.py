"""Alembic migrations. `database.open_database` runs them."""
