"""The `burgernight` command. A command is a module here and a line in app.py, and imports heavy things late."""

from burgernight.cli.app import main

__all__ = ["main"]
