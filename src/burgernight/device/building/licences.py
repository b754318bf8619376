"""The licences of all that the app carries, as one text."""

import json
import re
import zipfile
from pathlib import Path
from typing import Final

_OWN: Final = "Burger Night is under the MIT licence. It runs on these, each under a licence of its own."
# What comes from npm or is built into Pyodide: its name and holder, its source, and its licence by its SPDX name.
_IN_PYODIDE: Final = (
    ("Pyodide {version}, by the Pyodide contributors and Mozilla", "github.com/pyodide/pyodide", "MPL-2.0"),
    ("Python, Copyright (c) 2001 Python Software Foundation", "python.org", "Python-2.0.1"),
    ("Emscripten, Copyright (c) the Emscripten authors", "emscripten.org", "MIT"),
    ("musl, Copyright (c) Rich Felker and others", "musl.libc.org", "MIT"),
    ("libffi, Copyright (c) Anthony Green, Red Hat and others", "sourceware.org/libffi", "MIT"),
    ("Expat, Copyright (c) Thai Open Source Software Center, Clark Cooper and others", "libexpat.github.io", "MIT"),
    ("HACL*, Copyright (c) INRIA, CMU and Microsoft Corporation", "hacl-star.github.io", "MIT"),
    ("LLVM's runtime libraries", "llvm.org", "Apache-2.0"),
    ("mpdecimal, Copyright (c) Stefan Krah", "bytereef.org/mpdecimal", "BSD-2-Clause"),
    ("Zstandard, Copyright (c) Meta Platforms", "facebook.github.io/zstd", "BSD-3-Clause"),
    ("zlib, Copyright (c) Jean-loup Gailly and Mark Adler", "zlib.net", "Zlib"),
    ("bzip2, Copyright (c) Julian Seward", "sourceware.org/bzip2", "bzip2-1.0.6"),
    ("XZ Utils", "tukaani.org/xz", "0BSD"),
    ("xz-decompress, by Tim Perry, Steve Sanderson and Igalia", "github.com/httptoolkit/xz-decompress", "MIT"),
    ("SQLite", "sqlite.org", "blessing"),
)
_LICENCE_FILE: Final = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING)")


def licences(work: Path) -> bytes:
    """`work` holds the fetched runtime."""
    modules = work / "node_modules"
    version = json.loads((modules / "pyodide" / "package.json").read_bytes())["version"]
    listed = [f"{name.format(version=version)}: {kind}. Source: {source}" for name, source, kind in _IN_PYODIDE]
    sections = {"Burger Night": "\n".join([_OWN, "", *listed])}
    for kind in dict.fromkeys(kind for *_, kind in _IN_PYODIDE):
        licence = json.loads((modules / "spdx-license-list" / "licenses" / f"{kind}.json").read_bytes())
        sections[kind] = licence["licenseText"]
    for file in sorted((work / "wheels").iterdir()):
        with zipfile.ZipFile(file) as wheel:
            sections |= {name: wheel.read(name).decode() for name in wheel.namelist() if _LICENCE_FILE.search(name)}
    # With a byte-order mark, since a host may not say that the text is UTF-8.
    return "\n\n".join(f"==== {title} ====\n\n{text.strip()}" for title, text in sections.items()).encode("utf-8-sig")
