"""`burgernight serve`: start the server."""

from burgernight.core.errors import BadInput


def serve(host: str = "127.0.0.1") -> None:
    """Start the server and open the browser."""
    raise BadInput(f"This build has no server to start on {host}.")
