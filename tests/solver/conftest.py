import pytest

from tests.cli.conftest import run

__all__ = ["run"]


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("BURGERNIGHT_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "solver-cache"))
