"""A bot on this machine, at a table on a server."""
