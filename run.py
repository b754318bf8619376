#!/usr/bin/env python3
"""Set up a clone and use it, with nothing but Python 3.11 or newer.

python run.py [OPTIONS or COMMAND]   play: runs `burgernight`
python run.py setup                  install the tools for development, which the next three do too
python run.py test [PYTEST OPTIONS]  run the tests
python run.py check                  run the linters and type checkers
python run.py types                  renew the pages' types from the server's OpenAPI description
python run.py lock                   pin the newest dependencies in requirements.lock
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# A worker waits for a browser or a server about a third of the time. In their own order the long files come early.
SIDE_BY_SIDE = ("--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder")
NO_WHEEL = """{cause}

That package is not ready-made for this Python on this computer, as often happens with the newest Python. Either:
- delete the folder {folder}, and run this again with an older Python (3.11 or newer), or
- set BURGERNIGHT_FROM_SOURCE=1 to build it here. That needs a compiler, and can take many minutes."""


def run(*command: object, cwd: Path | None = ROOT) -> None:
    process = subprocess.Popen([str(part) for part in command], cwd=cwd)
    while process.returncode is None:
        # Ctrl-C reaches the command too, and it knows how to stop.
        with contextlib.suppress(KeyboardInterrupt):
            process.wait()
    if process.returncode:
        sys.exit(process.returncode)


def find_uv() -> str:
    if not VENV.exists():
        run(sys.executable, "-m", "venv", *(["--without-pip"] if shutil.which("uv") else []), VENV)
    if not shutil.which("uv") and not shutil.which("uv", path=BIN):
        run(BIN / "python", "-m", "ensurepip")
        run(BIN / "python", "-m", "pip", "install", "--quiet", "uv")
    return shutil.which("uv") or str(BIN / "uv")


def install(purpose: str, *packages: str) -> None:
    """Into .venv, unless that was done since the dependencies last changed."""
    stamp = VENV / f"installed-to-{purpose}"
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Setting up. This happens once.", file=sys.stderr)
        command = [find_uv(), "pip", "install", "--python", str(VENV), "--constraints", LOCK.name, *packages]
        ready_made = [*command, "--quiet", "--only-binary=:all:", "--no-binary=burgernight"]
        tried = subprocess.run(ready_made, cwd=ROOT, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
        if tried.returncode:
            if "wheel" not in tried.stderr:
                sys.exit(tried.stderr)
            if not os.environ.get("BURGERNIGHT_FROM_SOURCE"):
                sys.exit(NO_WHEEL.format(cause=tried.stderr.strip().split("\n\n")[0], folder=VENV))
            run(*command)
        stamp.write_text(wanted)


def install_for(arguments: list[str]) -> None:
    """The program, and any extra that this command needs."""
    install("play", "--editable", ".")
    if arguments[:2] in (["deck", "report"], ["deck", "print"]):
        install("use-the-lab", "--editable", ".[lab]")
    if arguments[:1] == ["site"]:
        install("build-the-app", "--editable", ".[site]")
    if arguments[:1] == ["tournament"]:
        install("hold-tournaments", "--editable", ".[tournament]")
    if any(argument.partition("=")[0] == "--scheduler" for argument in arguments):
        install("use-a-cluster", "--editable", ".[cluster]")


def install_for_development() -> None:
    install("develop", "--editable", ".[all]", "--group", "dev")
    npm = shutil.which("npm")
    installed = ROOT / "node_modules" / ".package-lock.json"
    if npm and (not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime):
        run(npm, "ci", "--silent")


def install_test_programs() -> None:
    """Tests that need one of these are skipped where it is missing, except in CI."""
    present = {
        "chromium": os.environ.get("CHROMIUM") or any(map(shutil.which, BROWSERS)),
        "chromium-headless-shell": os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell"),
        "postgresql": shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")),
        "nginx-light": shutil.which("nginx") or Path("/usr/sbin/nginx").exists(),
        "caddy": shutil.which("caddy"),
        # Only in CI, since Debian also starts it, and so opens the machine to logins.
        "openssh-server": os.environ.get("CI") != "true" or Path("/usr/sbin/sshd").exists(),
        "poppler-utils": shutil.which("pdftoppm"),
    }
    missing = [package for package, found in present.items() if not found]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        # Not every distribution has the shell, and the tests only take longer without it.
        patterns = [f"?exact-name({package})" if package.endswith("-shell") else package for package in missing]
        run("apt-get", "install", "-y", "-qq", *patterns)
    elif "chromium" in missing:
        run(BIN / "playwright", "install", "chromium")
    actionlint = VENV / "actionlint"  # Debian has none
    if not (shutil.which("actionlint") or (actionlint / "bin").exists()) and shutil.which("micromamba"):
        run("micromamba", "create", "--yes", "--quiet", "--prefix", actionlint, "--channel=conda-forge", "actionlint")


def test(arguments: list[str]) -> None:
    install_for_development()
    install_test_programs()
    run(BIN / "pytest", *(arguments or SIDE_BY_SIDE))


def check() -> None:
    install_for_development()
    npx = shutil.which("npx") or sys.exit("Checking the pages needs Node.js.")
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports")
    run(BIN / "python", "-m", "scripts.api_types", "--check")
    run(npx, "tsc")
    run(npx, "biome", "ci", "--error-on-warnings")


def lock() -> None:
    everything = ["--universal", "--python-version=3.11", "--all-extras", "--group=dev", "--group=bench", "--upgrade"]
    plainly = ["--quiet", "--no-header", "--no-annotate"]
    run(find_uv(), "pip", "compile", "pyproject.toml", *everything, *plainly, "--output-file", LOCK)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Burger Night needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        test(arguments[1:])
    elif arguments == ["setup"]:
        install_for_development()
    elif arguments == ["check"]:
        check()
    elif arguments == ["types"]:
        install_for_development()
        run(BIN / "python", "-m", "scripts.api_types")
    elif arguments == ["lock"]:
        lock()
    else:
        install_for(arguments)
        run(BIN / "burgernight", *arguments, cwd=None)


if __name__ == "__main__":
    main(sys.argv[1:])
