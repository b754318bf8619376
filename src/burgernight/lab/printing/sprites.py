"""The pages' own pictures, from web/art, drawn into a PDF by svglib. Each is stored once, however often it is used."""

import io
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Final
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.pdfbase.pdfdoc import PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

import burgernight

_ART: Final = Path(burgernight.__file__).parent / "web" / "art"


class Sprites:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas: Any = canvas

    def draw(self, sheet: str, name: str, x: float, y: float, width: float, colour: str = "#3a1d12") -> None:
        """`x` and `y` are its top left corner, on a canvas whose y runs downwards."""
        canvas, drawing = self._canvas, _drawing(sheet, name, colour)
        form = f"{sheet}.{name}.{colour.removeprefix('#')}"
        if not canvas.hasForm(form):
            canvas.beginForm(form, 0, 0, drawing.width, drawing.height)
            renderPDF.draw(drawing, canvas, 0, 0)
            # ReportLab leaves opacities out of a form's resources.
            resources: Any = PDFResourceDictionary()
            resources.basicFonts()
            resources.ExtGState = canvas._extgstate.getState()
            canvas.endForm(Resources=resources)
        scale = width / drawing.width
        canvas.saveState()
        canvas.transform(scale, 0, 0, -scale, x, y + scale * drawing.height)
        canvas.doForm(form)
        canvas.restoreState()


@cache
def _drawing(sheet: str, name: str, colour: str) -> Drawing:
    """From an SVG file of this picture alone, since svglib reads a whole sheet slowly."""
    symbol = _elements(sheet)[name]
    _, _, width, height = symbol.attrib["viewBox"].split()
    svg = Element("svg", symbol.attrib, width=width, height=height, color=colour)
    ElementTree.SubElement(svg, "defs").extend(_parts(sheet, symbol))
    svg.extend(symbol)
    drawing = svg2rlg(io.BytesIO(ElementTree.tostring(svg)))
    assert drawing
    return drawing


def _parts(sheet: str, node: Element) -> Iterator[Element]:
    """The other elements of the sheet that it uses."""
    for use in node.iterfind(".//*[@href]"):
        part = _elements(sheet)[use.attrib["href"].removeprefix("#")]
        yield part
        yield from _parts(sheet, part)


@cache
def _elements(sheet: str) -> dict[str, Element]:
    return {node.attrib["id"]: node for node in ElementTree.parse(_ART / f"{sheet}.svg").iterfind(".//*[@id]")}
