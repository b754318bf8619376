"""Builds the compiled and the pure wheel from the sdist, and shows that they play the same games from the same seeds.

    python scripts/check_builds.py [PYTEST ARGUMENTS]

Then it runs the tests of the rules, the bots and conformance on the compiled wheel, or else the tests given.
It needs uv and a C compiler, and leaves nothing in the checkout.
"""

import difflib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = ["tests/core", "tests/dice", "tests/cards", "tests/test_conformance.py"]


def run(*command: object, **variables: str) -> str:
    """What the command printed. If it fails, so does this script."""
    kept = {name: value for name, value in os.environ.items() if name not in ("BURGERNIGHT_COMPILE", "PYTHONPATH")}
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=ROOT, env=kept | variables, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nFailed: {' '.join(words)}")
    return done.stdout + done.stderr


def install(sdist: Path, folder: Path, **variables: str) -> tuple[Path, str]:
    """The Python of a new environment with a wheel built under these variables, and what the build said."""
    said = run("uv", "build", "--wheel", sdist, "--python", sys.executable, "--out-dir", folder, **variables)
    [wheel] = folder.glob("*.whl")
    print(f"Built {wheel.name}", flush=True)
    run("uv", "venv", "--python", sys.executable, folder / "venv")
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run("uv", "pip", "install", "--python", python, wheel)
    return python, said


def seeded_games(python: Path, build: str) -> list[str]:
    version = run(python, "-m", "burgernight", "--version").strip()
    name, *games = run(python, ROOT / "scripts" / "seeded_games.py", XDG_CACHE_HOME=str(python.parent)).splitlines()
    if name != build or not version.endswith(f"({build})") or not games:
        sys.exit(f"Expected games from the {build} build, but {version} played {len(games)}.")
    return games


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run("uv", "build", "--sdist", "--out-dir", scratch)
        [sdist] = scratch.glob("*.tar.gz")
        compiled, _ = install(sdist, scratch / "compiled", BURGERNIGHT_COMPILE="1")
        # Windows finds its compiler without CC, so there the fallback cannot be provoked.
        no_compiler = {"BURGERNIGHT_COMPILE": "0"} if os.name == "nt" else {"CC": str(scratch / "no-compiler")}
        pure, said = install(sdist, scratch / "pure", **no_compiler)
        if "CC" in no_compiler and "could not be compiled" not in said:
            sys.exit(f"With no compiler, the build gave no notice:\n{said}")

        fast, slow = seeded_games(compiled, "compiled"), seeded_games(pure, "pure Python")
        if fast != slow:
            sys.exit("\n".join(difflib.unified_diff(slow, fast, "pure", "compiled", lineterm="", n=0)))
        print(f"Both builds played the same {len(fast)} games.", flush=True)

        run("uv", "pip", "install", "--python", compiled, "--group", "dev")
        tests = [compiled, "-m", "pytest", "-q", "-p", "no:cacheprovider", *(sys.argv[1:] or TESTS)]
        print(run(*tests, PYTHONDONTWRITEBYTECODE="1").splitlines()[-1])


if __name__ == "__main__":
    main()
