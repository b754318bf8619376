"""On small screens and with doubled text, nothing is out of reach, no word is broken, and what is needed is in view."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.devices import SHORTER
from tests.browser.tours import TOURS, RepeatingServer, Visitor, companion, fullest_cards, the_app

# Width, height, and the size of the text in percent. A tour goes on in the last.
VIEWS = [(*size, text) for size in [(1366, 650), (320, 568), (375, 553), (390, 720)] for text in (200, 100)]
# A board has further layouts: for a tall phone, a phone on its side, and a television.
BOARD_VIEWS = [(390, 844, 100), (844, 390, 100), (1920, 1080, 100)]
# Polish has the longer words, so a shorter run sees English only on the narrowest screen and the last.
ENGLISH_VIEWS = [(320, 568, 200), (320, 568, 100), VIEWS[-1]] if SHORTER else VIEWS
FINDER = Path(__file__).with_name("layout.js")
PICTURES = os.environ.get("LAYOUT_PICTURES")

# Two frames: the page answers a change of size in the first, and signs of scrolling follow in the second.
_FAULTS = """async ([percent, needed]) => {
  document.documentElement.style.fontSize = percent === 100 ? "" : `${percent}%`;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return layoutFaults(needed);
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RepeatingServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_screen_at_every_size(server, new_device, tour, language):
    check_every_size(new_device, tour, language)


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_apps_own_screens_at_every_size(app, new_device, language):
    check_every_size(new_device, the_app, language)


def check_every_size(new_device, tour, language):
    device, found = new_device(locale=language), {}
    device.context.add_init_script(path=FINDER)
    page = device.page
    for stop in tour(Visitor(device, language)):
        views = ENGLISH_VIEWS if language == "en" else (BOARD_VIEWS if stop.wanted else []) + VIEWS
        for width, height, text in views:
            page.set_viewport_size({"width": width, "height": height})
            for fault in page.evaluate(_FAULTS, [text, stop.needed + (stop.wanted if text == 100 else ())]):
                found.setdefault(f"{stop.name}: {fault}", []).append(f"{width}x{height} {text}%")
            if PICTURES:
                page.screenshot(path=Path(PICTURES, f"{stop.name} {language} {text} {width:04}x{height}.png"))
    assert not found, "\n".join(f"{fault} at {', '.join(where)}" for fault, where in found.items())


def test_every_ticket_of_a_full_mat_shows_its_name_on_a_common_small_phone(server, new_device):
    table, seen = fullest_cards(server, shared=False)
    page = new_device({"width": 360, "height": 600}).sit(table, seen["seat"])
    names = page.locator(".dish-name:visible")
    assert names.all_text_contents() == [order["name"] for order in seen["view"]["orders"]]
    for name in names.all():
        expect(name).to_be_in_viewport(ratio=1)


# A way to spoil the points-only screen, and what must then be reported.
SPOILED = [
    (".paper", "justify-content: flex-end", "is cut off"),
    (".paper", "overflow: hidden", "is cut off"),
    (".paper", "flex: 0 0 30px", "the slit"),
    (".paper", "display: block; overflow: visible", "is covered"),
    (".paper::after", "content: none", "scrolls with no sign"),
    (".score-sheet bdi", "white-space: normal", 'breaks inside "Bartholomew"'),
    (".score-sheet th", "font-size: 9.6px", "has letters of 9.6 px"),
    (".bar h1", "flex: 0 0 20px", "is shortened to nothing"),
    (".keys .button", "font-size: 50px; white-space: nowrap", "spills out"),
    (".keypad input", "flex: 0 0 30px; min-width: 0", 'has no room for "18"'),
    (".dice-table .controls", "position: static; margin-top: 400px", "is out of view"),
    (".keys", "display: none", ".keys is missing"),
    (".bar", "width: 400px", "the page scrolls sideways"),
]


def test_each_kind_of_fault_is_found(server, new_device):
    device = new_device()
    device.context.add_init_script(path=FINDER)
    stop = next(stop for stop in companion(Visitor(device, "en")) if stop.name == "points only")
    page = device.page
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.evaluate(_FAULTS, [100, stop.needed]) == []
    for selector, style, fault in SPOILED:
        rule = f"{selector} {{ {style.replace(';', ' !important;')} !important }}"
        page.evaluate("(rule) => (document.adoptedStyleSheets = [new CSSStyleSheet()])[0].replaceSync(rule)", rule)
        assert fault in "\n".join(page.evaluate(_FAULTS, [100, stop.needed])), rule
