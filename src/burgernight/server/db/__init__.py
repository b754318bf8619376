"""The database: storing entries, telling other servers, backups and pruning."""
