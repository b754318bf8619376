"""`burgernight site`: write the app that needs no server."""

from pathlib import Path
from typing import Annotated

import typer

from burgernight.cli.options import JsonOption
from burgernight.cli.output import show, show_json, tell
from burgernight.library.extras import require_extra


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="An empty folder, or one with an earlier build.")],
    as_json: JsonOption = False,
) -> None:
    """Write the app that plays in a phone's browser, with no server and no network.

    It is a folder of static files, for any HTTPS host. Building it needs Node.js, and fetches Pyodide and NumPy.
    """
    from burgernight.device.building.folder import build_app

    require_extra("site", "Building the app")
    files = build_app(folder, tell)
    size = sum(map(len, files.values()))
    if as_json:
        show_json({"folder": str(folder), "files": len(files), "bytes": size})
    else:
        show(f"The app is in {folder}: {len(files)} files, {size / 1e6:.1f} MB. Put that folder on any HTTPS host.")
        show(f'To try it here, run `python -m http.server -b 127.0.0.1 -d "{folder}"` and open http://localhost:8000/')
