"""A table as one self-contained SVG picture, made of the pages' own art. Notebooks show it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Final
from xml.etree import ElementTree

from burgernight.core.players import CHARACTERS, is_noncharacter
from burgernight.games.art.ingredients import art_of, stacked

INK: Final = "#3a1d12"
CREAM: Final = "#fff6e3"
MUSTARD: Final = "#f7b52c"
FELT: Final = "#136962"
DARK_FELT: Final = "#0e524d"

_ART: Final = Path(__file__).parents[2] / "web" / "art"
_REFERENCE: Final = re.compile(r'href="#([^"]+)"')
# The average width of a letter, as a share of the font's size.
_LETTER: Final = 0.63


class Picture:
    def __init__(self, kinds: Iterable[str]) -> None:
        self._ingredients = art_of(tuple(kinds))
        self._shapes: list[str] = []
        self._art: dict[str, str] = {}

    def box(self, x: float, y: float, width: float, height: float, fill: str = CREAM) -> None:
        self._shapes.append(f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="9" fill="{fill}"/>')

    def text(self, text: str, x: float, y: float, room: float, size: int = 13, colour: str = INK) -> None:
        """From `x`, on the baseline `y`, and cut short to fit `room`."""
        fits = max(2, int(room / size / _LETTER))
        shown = _as_xml(text if len(text) <= fits else text[: fits - 1] + "…")
        self._shapes.append(f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{colour}">{shown}</text>')

    def sprite(self, sheet: str, name: str, x: float, y: float, width: float, colour: str = INK) -> None:
        _, _, own_width, own_height = map(float, _elements(sheet)[name].attrib["viewBox"].split())
        place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{width * own_height / own_width:g}"'
        self._shapes.append(f'<use href="#{self._include(sheet, name)}" {place} color="{colour}"/>')

    def avatar(self, seat: int, x: float, y: float, width: float) -> None:
        self.sprite("people", CHARACTERS[seat % len(CHARACTERS)], x, y, width)

    def foods(self, kinds: Sequence[str], x: float, y: float, size: float, room: float) -> None:
        """In a row, overlapping if they must."""
        step = min(size + 2, (room - size) / max(1, len(kinds) - 1))
        for number, kind in enumerate(kinds):
            icon, _, colour, mark = self._ingredients[kind]
            self.sprite("food", icon, x + number * step, y, size, colour)
            if mark:
                self._shapes.append(
                    f'<text x="{x + number * step + size / 2:g}" y="{y + 0.67 * size:g}" font-size="{0.44 * size:g}" '
                    f'text-anchor="middle" fill="#fff" stroke="{INK}" stroke-width="{size / 9:g}" '
                    f'paint-order="stroke">{_as_xml(mark)}</text>'
                )

    def burger(self, fillings: Sequence[str], x: float, bottom: float, width: float, closed: bool) -> None:
        scale = width / 120
        y = bottom - 30 * scale
        self.sprite("food", "layer-bottom", x, y, width)
        for level, (_, layer, colour, _) in enumerate(stacked(self._ingredients[kind] for kind in fillings)):
            self.sprite("food", f"layer-{layer}", x, y - (12 + 13 * level) * scale, width, colour)
        if closed:
            self.sprite("food", "layer-top", x, y - (37 + 13 * len(fillings)) * scale, width)

    def svg(self, width: int, height: int, description: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'role="img" font-family="system-ui, sans-serif" font-weight="600"><desc>{_as_xml(description)}</desc>'
            f'<defs>{"".join(self._art.values())}</defs><rect width="{width}" height="{height}" rx="14" fill="{FELT}"/>'
            f"{''.join(self._shapes)}</svg>"
        )

    def _include(self, sheet: str, name: str) -> str:
        """Its id, which cannot clash with a notebook's own."""
        own_id = f"burgernight-{sheet}-{name}"
        if own_id not in self._art:
            markup = ElementTree.tostring(_elements(sheet)[name], "unicode").strip()
            markup = _REFERENCE.sub(lambda found: f'href="#{self._include(sheet, found[1])}"', markup)
            self._art[own_id] = markup.replace(f'id="{name}"', f'id="{own_id}"', 1)
        return own_id


def _as_xml(text: str) -> str:
    """A name in an old record may have a character that XML cannot hold."""
    return escape("".join("\ufffd" if is_noncharacter(letter) else letter for letter in text))


@cache
def _elements(sheet: str) -> dict[str, ElementTree.Element]:
    nodes = list(ElementTree.parse(_ART / f"{sheet}.svg").iter())
    for node in nodes:
        node.tag = node.tag.rpartition("}")[2]
    return {node.attrib["id"]: node for node in nodes if "id" in node.attrib}
