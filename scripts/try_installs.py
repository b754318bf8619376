"""Install the last commit outside the checkout, from a wheel and from a git URL, and play both games on each."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
UV = shutil.which("uv") or str(Path(sys.executable).with_name("uv"))
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url: str, body: object = None, token: str | None = None) -> bytes:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=60) as answer:
        content: bytes = answer.read()
    return content


def play(url: str, game: str) -> bytes:
    """One seat at random against a bot. Returns the record."""
    table: Any = json.loads(fetch(f"{url}api/tables", {"game": game, "seats": [{"name": "Ann"}, {"bot": "normal"}]}))
    address, token = f"{url}api/tables/{table['id']}", table["tokens"][0]
    while not (seen := json.loads(fetch(address, token=token)))["over"]:
        if seen["actions"]:
            fetch(f"{address}/actions", {"step": seen["step"], "action": random.choice(seen["actions"])}, token)
    return fetch(f"{address}/record")


def try_install(source: str, folder: Path) -> None:
    folder.mkdir()
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, "env"], cwd=folder, check=True)
    pinned = ["--constraints", str(ROOT / "requirements.lock")]
    subprocess.run([UV, "pip", "install", "--quiet", "--python", "env", *pinned, source], cwd=folder, check=True)
    command = folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "burgernight"
    serve = [str(command), "--no-browser", "--port", "0", "--db", "sqlite:///tables.db"]
    with subprocess.Popen(serve, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            greeting = server.stderr.readline()
            url = (re.findall(r"http://\S+", greeting) or sys.exit(greeting + server.stderr.read()))[0]
            pages = ROOT / "src" / "burgernight" / "web"
            for file in filter(Path.is_file, pages.rglob("*")):
                fetch(url + file.relative_to(pages).as_posix())
            for game in ("dice", "cards"):
                (folder / "record.json").write_bytes(play(url, game))
                replayed = subprocess.check_output([command, "replay", "--json", "record.json"], cwd=folder)
                assert json.loads(replayed)["over"]
        finally:
            server.terminate()
    version = subprocess.check_output([command, "--version"], text=True).strip()
    print(f"From a {folder.name}: {version} served its pages, and played and replayed both games.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        # The wheel is pure, as on a machine with no C compiler. The git URL gets whatever this machine can build.
        pure = {**os.environ, "BURGERNIGHT_COMPILE": "0"}
        subprocess.run([UV, "build", "--quiet", "--out-dir", work / "dist"], cwd=ROOT, env=pure, check=True)
        try_install(str(next((work / "dist").glob("*.whl"))), work / "wheel")
        try_install(f"git+{ROOT.as_uri()}", work / "git-url")


if __name__ == "__main__":
    main()
