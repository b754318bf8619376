"""Scripts and styles without their comments and spaces, for hosts that compress nothing."""

from collections.abc import Mapping
from pathlib import Path

from burgernight.device.building.runtime import program, run


def trimmed(files: Mapping[str, bytes], work: Path) -> dict[str, bytes]:
    """`work` holds the fetched runtime."""
    pages, names = work / "pages", [name for name in files if name.endswith((".js", ".css"))]
    for name in names:
        (pages / name).parent.mkdir(parents=True, exist_ok=True)
        (pages / name).write_bytes(files[name])
    options = ("--minify-whitespace", "--charset=utf8", "--outdir=.", "--allow-overwrite")
    run("trim the pages", program("npx"), "--no", "--", "esbuild", *options, *names, cwd=pages)
    return {**files, **{name: (pages / name).read_bytes() for name in names}}
