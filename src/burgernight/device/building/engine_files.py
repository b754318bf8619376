"""The app's `engine/` folder: Pyodide, and Python in parts. web/device/python.js loads them."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path
from typing import Final

from burgernight.device.building.runtime import HERE, program, run

PACKAGE: Final = HERE.parents[1]
_OURS: Final = ("core", "search", "games", "library", "tables", "services", "device", "text/en")
_NOT_OURS_TO_SEND: Final = shutil.ignore_patterns("__pycache__", "building", "*.so", "*.pyd", "*.html")
# The part that each wheel goes into. Any other is for reading files.
_PART_OF: Final = {
    "mypy_extensions": "play",
    "typing_extensions": "play",
    "numpy": "numpy",
    "platformdirs": "numpy",
    "threadpoolctl": "numpy",
}
_PARTS: Final = ("standard-for-play", "play", "standard", "files", "numpy")


def engine_files(work: Path) -> dict[str, bytes]:
    """`work` holds the fetched runtime."""
    _gather(work)
    for name in ("pack.mjs", "packing.py"):
        shutil.copy(HERE / name, work)
    run("prepare the app's Python", program("node"), "pack.mjs", cwd=work)
    pyodide = work / "node_modules" / "pyodide"
    large = {
        "interpreter": pyodide / "pyodide.asm.wasm",
        "glue": pyodide / "pyodide.asm.mjs",
        **{part: work / f"{part}.zip" for part in _PARTS},
    }
    # Compressed here, since a host may not do it. Named .bin, since one may unpack a .gz on the way.
    files = {f"engine/{name}.bin": gzip.compress(file.read_bytes(), mtime=0) for name, file in large.items()}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    about = {"lock": lock | {"packages": {}}, "sizes": {name: len(files[f"engine/{name}.bin"]) for name in large}}
    return files | {
        "engine/loader.js": (pyodide / "pyodide.mjs").read_bytes(),
        "engine/about.json": json.dumps(about).encode(),
    }


def _gather(work: Path) -> None:
    """A folder for each part, as it will lie in site-packages."""
    ours = work / "play" / PACKAGE.name
    for folder in _OURS:
        shutil.copytree(PACKAGE / folder, ours / folder, ignore=_NOT_OURS_TO_SEND)
    shutil.copy(PACKAGE / "__init__.py", ours)
    for file in (work / "wheels").iterdir():
        with zipfile.ZipFile(file) as wheel:
            wheel.extractall(work / _PART_OF.get(file.name.partition("-")[0], "files"), filter(_runs, wheel.namelist()))


def _runs(name: str) -> bool:
    for_developers = (".pyi", ".pxd", ".h", ".c", ".a")
    return not name.endswith(for_developers) and not any(part in name for part in ("/tests/", "/f2py/", ".dist-info/"))
