"""Install the project outside the checkout in four ways, and use each install as people would.

    python scripts/try_installs.py [wheel] [git-url] [lowest] [newest]

The git URL has the last commit. The others have the files as they are now.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parent.parent
UV = shutil.which("uv") or str(Path(sys.executable).with_name("uv"))
LOCKED = ["--constraints", str(ROOT / "requirements.lock")]
WAYS = ("wheel", "git-url", "lowest", "newest")
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url: str, body: object = None, token: str | None = None) -> bytes:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=60) as answer:
        content: bytes = answer.read()
    return content


def play(url: str, game: str, bot: str, rules: Mapping[str, int]) -> bytes:
    """One seat at random against a bot. Returns the record."""
    wanted = {"game": game, "rules": rules, "seats": [{"name": "Ann"}, {"bot": bot}]}
    table: Any = json.loads(fetch(f"{url}api/tables", wanted))
    address, token = f"{url}api/tables/{table['id']}", table["tokens"][0]
    while not (seen := json.loads(fetch(address, token=token)))["over"]:
        if seen["actions"]:
            fetch(f"{address}/actions", {"step": seen["step"], "action": random.choice(seen["actions"])}, token)
        else:
            time.sleep(0.01)
    with connect(f"ws{address.removeprefix('http')}/live", proxy=None) as live:
        live.send(json.dumps({"type": "hello", "tokens": [token], "since": 0}))
        assert json.loads(live.recv(60))["over"]
    return fetch(f"{address}/record")


def run(*command: object, cwd: Path = ROOT, **variables: str) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nFailed: {' '.join(words)}")
    return done.stdout


def succeeds(*command: object) -> bool:
    return not subprocess.run([str(word) for word in command], cwd=ROOT, capture_output=True, check=False).returncode


def oldest_minor() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return int(project["requires-python"].removeprefix(">=3."))


def newest_minor() -> int:
    """Of the newest Python for which every locked dependency has a wheel for this computer."""
    resolve = [UV, "pip", "compile", "pyproject.toml", "--extra=lab", "--only-binary=:all:", *LOCKED]
    minor = oldest_minor()
    run(*resolve, f"--python-version=3.{minor}")  # so that a failure below is not the network's
    while succeeds(*resolve, f"--python-version=3.{minor + 1}", "--python", sys.executable):
        minor += 1
    return minor


def get_python(minor: int, work: Path) -> str:
    """For uv's --python: one that is installed, or one from conda-forge. Failing those, uv downloads it."""
    version = f"3.{minor}"
    if succeeds(UV, "python", "find", version) or not shutil.which("micromamba"):
        return version
    run("micromamba", "create", "--yes", "--prefix", work / version, "--channel", "conda-forge", f"python={version}")
    return str(work / version)


def install(way: str, wheel: Path, folder: Path) -> Path:
    """The folder of the new environment's commands."""
    python, wanted = sys.executable, [wheel, *LOCKED]
    if way == "git-url":
        # uv keeps the wheel by its URL, so the URL is a clone's.
        run("git", "clone", ROOT, folder / "clone")
        wanted = [f"git+{(folder / 'clone').as_uri()}", *LOCKED]
    elif way == "lowest":
        pins = folder / "lowest.txt"
        python, wanted = get_python(oldest_minor(), folder), [f"{wheel}[all]", "--constraints", pins]
        lowest = ["--all-extras", "--resolution=lowest-direct", f"--python-version=3.{oldest_minor()}"]
        run(UV, "pip", "compile", "pyproject.toml", *lowest, "--output-file", pins)
    elif way == "newest":
        python, wanted = get_python(newest_minor(), folder), [f"{wheel}[lab]", *LOCKED]
    run(UV, "venv", "--python", python, folder / "env")
    run(UV, "pip", "install", "--python", folder / "env", *wanted, BURGERNIGHT_COMPILE="0")
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin")


def play_both_games(command: Path, folder: Path) -> None:
    serve = [str(command), "--no-browser", "--port", "0", "--db", "sqlite:///tables.db"]
    own_cache = os.environ | {"BURGERNIGHT_CACHE_DIR": str(folder)}
    with subprocess.Popen(serve, cwd=folder, env=own_cache, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            greeting = server.stderr.readline()
            url = (re.findall(r"http://\S+", greeting) or sys.exit(greeting + server.stderr.read()))[0]
            pages = ROOT / "src" / "burgernight" / "web"
            for file in filter(Path.is_file, pages.rglob("*")):
                fetch(url + file.relative_to(pages).as_posix())
            # The expert needs the solver and a worker process.
            for game, bot, rules in (("dice", "expert", {"target": 10}), ("cards", "normal", {})):
                (folder / "record.json").write_bytes(play(url, game, bot, rules))
                assert json.loads(run(command, "replay", "--json", "record.json", cwd=folder))["over"]
        finally:
            server.terminate()
            # Its warnings and errors, if any.
            print(*server.communicate(timeout=60)[1].splitlines()[2:], sep="\n", end="", file=sys.stderr)


def use_the_commands(command: Path, folder: Path) -> None:
    for words in ([], ["play"], ["deck", "print"]):
        shown = run(command, *words, "--help")
        assert "Usage" in shown and "bool" not in shown.lower(), shown
    run(command, "backup", "backup.db", "--db", "sqlite:///tables.db", cwd=folder)
    run(command, "deck", "export", "deck.xlsx", cwd=folder)
    run(command, "deck", "print", "deck.xlsx", "--out", "deck.pdf", cwd=folder)
    assert (folder / "deck.pdf").read_bytes().startswith(b"%PDF")


def main(ways: Sequence[str]) -> None:
    if unknown := set(ways) - set(WAYS):
        sys.exit(f"There is no way {unknown.pop()!r}. The ways are: {', '.join(WAYS)}.")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        # Every way is pure, as on a machine with no C compiler. check_builds.py tries the compiled build.
        run(UV, "build", "--out-dir", work, BURGERNIGHT_COMPILE="0")
        [wheel] = work.glob("*.whl")
        for way in ways:
            (folder := work / way).mkdir()
            commands = install(way, wheel, folder)
            play_both_games(commands / "burgernight", folder)
            if way in ("lowest", "newest"):
                use_the_commands(commands / "burgernight", folder)
            if way == "lowest":
                run(commands / "python", ROOT / "scripts" / "use_the_extras.py", cwd=folder)
            version, python = (run(commands / name, "--version").strip() for name in ("burgernight", "python"))
            print(f"{way}: {version} works on {python}.", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or WAYS)
