"""The app's `engine/` folder: Pyodide, and Python in parts. web/device/python.js loads them."""

import json
import lzma
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

from burgernight.device.building.runtime import HERE, program, run

PACKAGE: Final = HERE.parents[1]
_OURS: Final = ("core", "games", "library", "tables", "services", "device", "text/en")
_NOT_OURS_TO_SEND: Final = shutil.ignore_patterns(
    "__pycache__", "building", "*.so", "*.pyd", "*.html", "puzzles.json.gz"
)
# The part that each wheel goes into. Any other is for reading files.
_PART_OF: Final = {
    "mypy_extensions": "play",
    "typing_extensions": "play",
    "numpy": "numpy",
    "platformdirs": "numpy",
    "threadpoolctl": "numpy",
}
_UNUSED_OF_NUMPY: Final = ("f2py", "fft", "polynomial", "random", "testing")
_NEVER_RUN: Final = (".dist-info/", "/tests/", *(f"numpy/{name}/" for name in _UNUSED_OF_NUMPY))
_FOR_A_FIRST_MOVE: Final = ("interpreter", "glue", "standard-for-play", "play")
_FOR_SLOW_WORK: Final = ("standard", "files", "numpy")
# The decoder comes as a CommonJS module, which asks only for the streams that a browser has anyway.
_AS_ES_MODULE: Final = b"""const exports = {}, module = {}, require = () => globalThis;
%s
export const { XzReadableStream } = module.exports;"""


def engine_files(work: Path) -> dict[str, bytes]:
    """`work` holds the fetched runtime."""
    _gather(work)
    for name in ("pack.mjs", "packing.py"):
        shutil.copy(HERE / name, work)
    run("prepare the app's Python", program("node"), "pack.mjs", cwd=work)
    pyodide = work / "node_modules" / "pyodide"
    shutil.copy(pyodide / "pyodide.asm.wasm", work / "interpreter.part")
    shutil.copy(pyodide / "pyodide.asm.mjs", work / "glue.part")
    names = _FOR_A_FIRST_MOVE + _FOR_SLOW_WORK
    with ThreadPoolExecutor() as threads:
        parts = dict(zip(names, threads.map(lambda name: _packed(work, name), names), strict=True))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    sizes = {name: [len(data), (work / f"{name}.part").stat().st_size] for name, data in parts.items()}
    about = {"lock": lock | {"packages": {}}, "sizes": sizes}
    decoder = work / "node_modules" / "xz-decompress" / "dist" / "package" / "xz-decompress.min.js"
    return {f"engine/{name}.bin": data for name, data in parts.items()} | {
        "engine/loader.js": (pyodide / "pyodide.mjs").read_bytes(),
        "engine/xz.js": _AS_ES_MODULE % decoder.read_bytes(),
        "engine/about.json": json.dumps(about).encode(),
    }


def _packed(work: Path, name: str) -> bytes:
    """A host may compress nothing, and gzip would leave a quarter more. Only what people wait for is worth the time."""
    preset = 6 if name in _FOR_A_FIRST_MOVE else 1
    return lzma.compress((work / f"{name}.part").read_bytes(), check=lzma.CHECK_CRC32, preset=preset)


def _gather(work: Path) -> None:
    """A folder for each part, as it will lie in site-packages."""
    ours = work / "play" / PACKAGE.name
    for folder in _OURS:
        shutil.copytree(PACKAGE / folder, ours / folder, ignore=_NOT_OURS_TO_SEND)
    shutil.copy(PACKAGE / "__init__.py", ours)
    for file in (work / "wheels").iterdir():
        with zipfile.ZipFile(file) as wheel:
            names = [name for name in wheel.namelist() if _runs(name)]
            wheel.extractall(work / _PART_OF.get(file.name.partition("-")[0], "files"), names)


def _runs(name: str) -> bool:
    for_developers = (".pyi", ".pxd", ".h", ".c", ".a")
    return not name.endswith(for_developers) and not any(part in name for part in _NEVER_RUN)
