"""Writing the app into a folder."""

import json
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Final

from burgernight.core.disk import write_bytes
from burgernight.core.errors import BadInput
from burgernight.device.building.engine_files import engine_files
from burgernight.device.building.licences import licences
from burgernight.device.building.page_files import as_one_version, page_files
from burgernight.device.building.runtime import fetch_runtime
from burgernight.device.building.trimming import trimmed

# The names of the files that the last build wrote there.
_WRITTEN: Final = "files.json"


def build_app(folder: Path, tell: Callable[[str], None]) -> dict[str, bytes]:
    """Gives the files. The folder is not touched until all are made."""
    _earlier_files(folder)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        tell("Fetching Python for the browser...")
        fetch_runtime(work)
        tell("Preparing it...")
        files = as_one_version(trimmed(page_files(), work) | engine_files(work) | {"licences.txt": licences(work)})
    write_app(folder, files)
    return files


def write_app(folder: Path, files: Mapping[str, bytes]) -> None:
    """Over an earlier build too, whose outdated files go. Any others stay, such as .git or a CNAME."""
    earlier = _earlier_files(folder)
    listing = json.dumps(sorted(files)).encode()
    try:
        for name, data in {_WRITTEN: listing, **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_bytes(folder / name, data)
        for file in folder.rglob("*"):
            if file.relative_to(folder).as_posix() in earlier - files.keys():
                file.unlink()
    except OSError as error:
        raise BadInput(f"Cannot write {error.filename}: {error.strerror}.") from None


def _earlier_files(folder: Path) -> set[str]:
    """Refuses a folder that holds something else, whose index.html may be someone's work."""
    try:
        if not folder.exists() or all(file.name.startswith(".") or file.name == "CNAME" for file in folder.iterdir()):
            return set()
        names = set(json.loads((folder / _WRITTEN).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        names = set()
    except OSError as error:
        raise BadInput(f"Cannot write the app to {folder}: {error.strerror}.") from None
    if "engine/about.json" not in names:
        raise BadInput(f"{folder} holds other files. Name an empty folder, or one that holds an earlier build.")
    return names
