"""The fenced examples of a page, and the running of them.

A fence names its language, and may add one mark:

    python, sh    runs, and must succeed. A page's blocks run in order, in one folder and one Python namespace.
    text output   is exactly what the block before it printed.
    ... file=F    is saved as F, for the blocks after it.
    ... from=F    is a piece of the repository's file F, word for word.
    ... not-run   cannot run in a test: an install, the tests themselves, another machine.

Other languages, such as text, json and nginx, are only shown. A block that names localhost:8642 gets a server of its
own at another port, where ID and TOKEN stand for a new dice table and its first seat. `burgernight serve` is stopped
once it is open, `simulate` and `deck report` play 12 games, `deck tune` gets a second, and standard input is empty.
The folder starts with a finished dice game in game.json, and with links to bench/ and examples/.
"""

import contextlib
import io
import os
import re
import shlex
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import burgernight
from tests.serving import Server, command_environment

ROOT = Path(__file__).parents[2]
SHOWN = ("text", "json", "toml", "nginx", "js", "html", "css", "csv", "ini", "yaml", "mermaid")
_FENCE = re.compile(r"^( *)(`{3,}|~{3,})(.*)\n((?s:.*?))^\1\2 *$", re.MULTILINE)
_ADDRESS = re.compile(r"(localhost|127\.0\.0\.1):8642")
_NEVER_RUN = re.compile(r"\b(pipx?|uvx?|npm|apt|apt-get|brew|sudo|git|dask|pytest|run\.py|postgresql)\b")


@dataclass(frozen=True)
class Block:
    place: str
    line: int
    language: str
    mark: str
    text: str


def blocks_of(name, page):
    blocks = []
    for fence in _FENCE.finditer(page):
        language, _, mark = fence[3].strip().partition(" ")
        line = page.count("\n", 0, fence.start()) + 1
        blocks.append(Block(f"{name}:{line}", line, language, mark.strip(), textwrap.dedent(fence[4])))
    assert not re.search(r"^ *(```|~~~)", _FENCE.sub("", page), re.MULTILINE), f"{name}: a fence is not closed"
    return blocks


class Reader:
    """Someone who follows a page from top to bottom, in the current folder."""

    def __init__(self, tools):
        self._tools = tools
        self._names = {"__name__": "__main__"}
        self._printed = None
        game = burgernight.Game("dice", ["Ann", "Bo"], seed=1)
        game.play_out(["normal", "easy"])
        game.save("game.json")
        for folder in ("bench", "examples"):
            Path(folder).symlink_to(ROOT / folder)
        python = shlex.quote(sys.executable)
        command = shlex.quote(str(Path(__file__).with_name("command.py")))
        for name, words in {"python": python, "python3": python, "burgernight": f"{python} {command}"}.items():
            (tools / name).write_text(f'#!/bin/sh\nexec {words} "$@"\n')
            (tools / name).chmod(0o755)
        (tools / ".curlrc").write_text('fail\nnoproxy = "*"\n')

    def follow(self, block):
        assert block.language in ("python", "sh", *SHOWN), f"{block.place}: name a language. {__doc__}"
        kind, _, file = block.mark.partition("=")
        if kind == "file":
            Path(file).write_text(block.text, "utf-8")
            if block.language == "python":
                compile(block.text, block.place, "exec")
        elif kind == "from":
            quoted = [line.strip() for line in block.text.splitlines()]
            source = [line.strip() for line in (ROOT / file).read_text("utf-8").splitlines()]
            assert "\n".join(quoted) in "\n".join(source), f"{block.place} is not in {file}"
        elif kind == "output":
            assert self._printed == block.text, f"{block.place}: the example printed\n{self._printed}"
        elif kind != "not-run":
            assert not kind, f"{block.place}: there is no mark {kind!r}. {__doc__}"
            if block.language not in SHOWN:
                with self._with_any_server(block.text) as text:
                    self._printed = (self._python if block.language == "python" else self._shell)(block, text)

    @contextlib.contextmanager
    def _with_any_server(self, text):
        if not _ADDRESS.search(text):
            yield text
            return
        with Server(self._tools) as server:
            table = server.new_table("dice", [{"name": "Ann"}, {"bot": "easy"}])
            text = re.sub(r"\bID\b", table.id, re.sub(r"\bTOKEN\b", table.tokens[0], text))
            yield _ADDRESS.sub(f"127.0.0.1:{server.port}", text)

    def _python(self, block, text):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile("\n" * block.line + text, block.place, "exec"), self._names)
        return printed.getvalue()

    def _shell(self, block, text):
        risky = _NEVER_RUN.search(re.sub(r"#.*", "", text))
        assert not risky, f"{block.place} uses {risky[0]}, so mark it `sh not-run`"
        if re.search(r"burgernight (backup|prune)", text):
            text = f"burgernight serve\n{text}"  # whoever needs these has a database
        tools = str(self._tools)
        places = {"HOME": tools, "XDG_DATA_HOME": f"{tools}/data", "CURL_HOME": tools}
        places["PATH"] = f"{tools}:{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-e", "-c", text],
            env=command_environment() | places,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        assert done.returncode == 0, f"{block.place} exited with {done.returncode}:\n{done.stderr}"
        return done.stdout
