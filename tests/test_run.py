"""run.py's setting up, with the real uv and no network."""

import venv

import pytest

import run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package of which there is only source, and that damaged."""
    venv.create(tmp_path / "env")
    monkeypatch.setattr(run, "VENV", tmp_path / "env")
    monkeypatch.delenv("BURGERNIGHT_FROM_SOURCE", raising=False)
    (tmp_path / "rare-1.0.tar.gz").touch()
    return lambda: run.install("play", "--no-index", "--find-links", str(tmp_path), "rare")


def test_a_package_with_no_wheel_is_named_with_the_ways_out(install):
    with pytest.raises(SystemExit, match=r"(?s)rare.*an older Python.*BURGERNIGHT_FROM_SOURCE=1"):
        install()
    assert not list(run.VENV.glob("installed-*"))


def test_it_is_built_for_someone_who_asks(install, monkeypatch, capfd):
    monkeypatch.setenv("BURGERNIGHT_FROM_SOURCE", "1")
    with pytest.raises(SystemExit):
        install()
    assert "failed to read tar" in capfd.readouterr().err
