"""Every link in the README and the docs leads to a file of the project, and to a heading that it has."""

import re

import pytest

from tests.docs.examples import ROOT
from tests.docs.test_examples import PAGES


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_links_lead_somewhere(name):
    page = ROOT / name
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name for name in PAGES if name.startswith("docs/") and f"({name})" not in readme] == []
