"""`burgernight site`, and the folder that it writes."""

import re

import pytest

from burgernight import BadInput
from burgernight.device.building.folder import build_app, write_app
from burgernight.device.building.runtime import HERE


def test_each_runtime_is_pinned_and_its_licence_ships(site):
    licences = (site / "licences.txt").read_text(encoding="utf-8-sig")
    wheels = re.findall(r"^([\w-]+)==(\S+) --hash=sha256:", (HERE / "requirements.txt").read_text(), re.MULTILINE)
    assert {"numpy", "chardet", "openpyxl"} < dict(wheels).keys()
    for name, version in wheels:
        assert f"==== {name.replace('-', '_')}-{version}.dist-info/" in licences
    assert "Mozilla Public License Version 2.0" in licences
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in licences


def test_the_app_has_the_packages_that_the_tests_run_with():
    """NumPy has only one wheel for Pyodide."""
    locked = (HERE.parents[3] / "requirements.lock").read_text().split()
    pins = re.findall(r"^(\S+==\S+)", (HERE / "requirements.txt").read_text(), re.MULTILINE)
    assert [pin.partition("==")[0] for pin in pins if pin not in locked] == ["numpy"]


def test_a_build_replaces_an_earlier_one_and_keeps_what_else_is_there(tmp_path):
    (tmp_path / "CNAME").write_text("burgers.example")
    write_app(tmp_path, {"engine/about.json": b"1", "old.js": b"1"})
    write_app(tmp_path, {"engine/about.json": b"2", "new.js": b"2"})
    assert {file.name for file in tmp_path.iterdir()} == {"CNAME", "engine", "files.json", "new.js"}


def test_a_folder_of_other_files_and_a_missing_node_are_refused(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BadInput, match="holds other files"):
        build_app(tmp_path, print)
    with pytest.raises(BadInput, match="Not a directory"):
        build_app(tmp_path / "index.html", print)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BadInput, match=r"needs Node\.js"):
        build_app(tmp_path / "app", print)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
