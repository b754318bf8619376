"""Every example in the README and the docs. examples.py has the marks that a fence can carry."""

import os

import pytest

from tests.docs.examples import ROOT, Reader, blocks_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
PAGES = [page.relative_to(ROOT).as_posix() for page in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]]


@pytest.fixture
def follow(tmp_path_factory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def follow(name, page):
        reader = Reader(tmp_path_factory.mktemp("tools"))
        for block in blocks_of(name, page):
            reader.follow(block)

    return follow


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_examples_run(follow, name):
    follow(name, (ROOT / name).read_text("utf-8"))


def test_the_first_bot_takes_at_most_30_lines():
    first = next(b for b in blocks_of("", (ROOT / "docs/own-bot.md").read_text("utf-8")) if b.language == "python")
    assert len(first.text.splitlines()) <= 30


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```\nburgernight --version\n```", "name a language"),
        ("```python\nassert 1 == 2, 'wrong sum'\n```", "wrong sum"),
        ("- In a list:\n  ```sh\n  false\n  true\n  ```", "exited with 1"),
        ("```sh\nburgernight serve --limit nonsense=1\n```", "nonsense"),
        ("```sh\ncurl localhost:8642/api/nothing\n```", "exited with 22"),
        ("```python\nprint(1)\n```\n```text output\n2\n```", "the example printed"),
        ("```sh\necho pip\n```", "mark it"),
        ("```sh notrun\ntrue\n```", "no mark"),
        ("```python from=LICENSE\nimport this\n```", "is not in LICENSE"),
        ("```sh\ntrue\n", "not closed"),
    ],
)
def test_a_wrong_example_fails(follow, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follow("page.md", page)
