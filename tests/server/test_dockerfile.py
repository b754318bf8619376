"""The Dockerfile's steps, followed in a folder. No image is built, and the dependencies are those of the tests."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tests.server.databases import require
from tests.server.owners import Owner
from tests.server.players import ok
from tests.server.proxies import ROOT, documented
from tests.serving import Server, command_environment


class Container(Server):
    def __init__(self, root):
        super().__init__(root)
        self.root = self.folder = root
        self.environment = command_environment() | {"PYTHONPATH": str(root / "installed")}
        del self.environment["BURGERNIGHT_CACHE_DIR"]
        self.declared = {}

    def follow(self, instruction, rest):
        words = shlex.split(rest)
        if instruction == "WORKDIR":
            self.folder = Path(f"{self.root}{rest}")
            self.folder.mkdir()
        elif instruction == "COPY":
            for source in words[:-1]:
                (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, self.folder / words[-1])
        elif instruction == "ENV":
            self.environment |= (word.replace("=/", f"={self.root}/").split("=") for word in words)
        elif instruction == "RUN" and "pip install" in rest:
            uv = require(shutil.which("uv") or shutil.which("uv", path=Path(sys.executable).parent), "uv")
            install = shlex.join(
                [uv, "pip", "install", "--no-deps", f"--python={sys.executable}", "--target=../installed"]
            )
            subprocess.run(rest.replace("pip install --no-cache-dir", install), shell=True, cwd=self.folder, check=True)
            shutil.rmtree(self.folder)
        else:
            self.declared[instruction] = rest

    def launch(self, _):
        name, *words = json.loads(self.declared["ENTRYPOINT"])
        given = shlex.split(documented("Docker", "sh", {"\\\n": ""}).splitlines()[1].rpartition(" burgernight ")[2])
        command = [self.root / "installed" / "bin" / name, *words, *given, "--host=127.0.0.1", "--port=0"]
        with self.log_file.open("ab") as log:
            return subprocess.Popen(command, stderr=log, cwd=self.folder, env=self.environment)


def test_the_steps_give_a_server_that_keeps_everything_in_its_volume(tmp_path):
    container = Container(tmp_path)
    for line in (ROOT / "Dockerfile").read_text().splitlines():
        if line and not line.startswith("#"):
            container.follow(*line.split(" ", 1))
    declared = container.declared
    assert declared.keys() == {"FROM", "RUN", "USER", "VOLUME", "EXPOSE", "ENTRYPOINT"}
    assert declared["RUN"].endswith(f"--home-dir {declared['VOLUME']} --create-home {declared['USER']}")
    assert json.loads(declared["ENTRYPOINT"])[-4:] == ["--host", "0.0.0.0", "--port", declared["EXPOSE"]]
    assert f":{declared['EXPOSE']} -v burgernight:{declared['VOLUME']} " in documented("Docker", "sh")

    with container:
        assert ok(container.http.get("/api/server"))["address"] == "https://example.org/"
        assert container.http.get("/main.js").is_success
        assert container.new_table("cards").look(0)["actions"]
        key = Owner(container).key
    kept = Path(f"{tmp_path}{declared['VOLUME']}") / "burgernight"
    assert (kept / "tables.db").is_file()
    assert (kept / "owner-of-tables" / "key").read_text().strip() == key
