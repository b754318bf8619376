import io
import json
import sys
from dataclasses import dataclass

import pytest

from burgernight.cli import main


@dataclass
class CommandResult:
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0
        return json.loads(self.out)

    def refusal(self):
        """The one line that bad input gets."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs `burgernight` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def burgernight(*args, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main([str(arg) for arg in args])
        return CommandResult(stopped.value.code, *capsys.readouterr())

    return burgernight
