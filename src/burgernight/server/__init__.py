"""The web server: tables, their storage, and the live connections to them."""
