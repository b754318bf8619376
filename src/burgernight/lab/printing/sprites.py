"""The pages' own pictures, from web/art, drawn into a PDF. Each is stored once, however often it is used.

This reads the little of SVG that those files use, and raises an error at anything else.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, Final
from xml.etree import ElementTree

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from matplotlib.colors import to_rgb
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas

import burgernight

_ART: Final = Path(burgernight.__file__).parent / "web" / "art"
_INHERITED: Final = ("fill", "stroke", "stroke-width", "color", "fill-opacity")
_TRANSFORM: Final = re.compile(r"(\w+)\(([^)]*)\)")
_NUMBER: Final = re.compile(r"-?(?:\d*\.)?\d+")
_ROUND: Final = 1
_NON_ZERO_WINDING: Final = 1


@cache
def _elements(sheet: str) -> dict[str, ElementTree.Element]:
    return {node.attrib["id"]: node for node in ElementTree.parse(_ART / f"{sheet}.svg").iter() if "id" in node.attrib}


class Sprites:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas: Any = canvas
        self._forms: dict[tuple[str, str, str], str] = {}
        self._opacities: dict[str, PDFDictionary] = {}

    def draw(self, sheet: str, name: str, x: float, y: float, width: float, colour: str = "#3a1d12") -> None:
        """`x` and `y` are its top left corner, on a canvas whose y runs downwards."""
        canvas, key = self._canvas, (sheet, name, colour)
        symbol = _elements(sheet)[name]
        _, _, own_width, own_height = map(float, symbol.attrib["viewBox"].split())
        if key not in self._forms:
            self._forms[key] = f"sprite{len(self._forms)}"
            canvas.beginForm(self._forms[key], 0, 0, own_width, own_height)
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            self._node(sheet, symbol, {"color": colour, "stroke-width": "1", "fill-opacity": "1"}, 1.0)
            # ReportLab leaves opacities out of a form's resources.
            resources: Any = PDFResourceDictionary()
            resources.basicFonts()
            resources.ExtGState = self._opacities
            canvas.endForm(Resources=resources)
        canvas.saveState()
        canvas.transform(width / own_width, 0, 0, width / own_width, x, y)
        canvas.doForm(self._forms[key])
        canvas.restoreState()

    def _node(self, sheet: str, node: ElementTree.Element, outer: dict[str, str], opacity: float) -> None:
        style = outer | {name: value for name, value in node.attrib.items() if name in _INHERITED}
        opacity *= float(node.get("opacity", 1))
        tag = node.tag.rpartition("}")[2]
        self._canvas.saveState()
        for kind, numbers in _TRANSFORM.findall(node.get("transform", "")):
            self._transform(kind, [float(number) for number in _NUMBER.findall(numbers)])
        if tag == "use":
            self._canvas.translate(float(node.get("x", 0)), float(node.get("y", 0)))
            self._node(sheet, _elements(sheet)[node.attrib["href"][1:]], style, opacity)
        elif tag in ("symbol", "g"):
            for child in node:
                self._node(sheet, child, style, opacity)
        elif tag != "defs":
            self._paint(self._outline(tag, node), style, opacity)
        self._canvas.restoreState()

    def _transform(self, kind: str, numbers: list[float]) -> None:
        canvas = self._canvas
        if kind == "matrix":
            canvas.transform(*numbers)
        elif kind == "translate":
            canvas.translate(*[*numbers, 0][:2])
        elif kind == "scale":
            canvas.scale(numbers[0], numbers[-1])
        elif kind == "rotate":
            angle, x, y = [*numbers, 0, 0][:3]
            canvas.translate(x, y)
            canvas.rotate(angle)
            canvas.translate(-x, -y)
        else:
            raise NotImplementedError(f"SVG transform {kind}")

    def _outline(self, tag: str, node: ElementTree.Element) -> Any:
        def size(name: str) -> float:
            return float(node.get(name, 0))

        path = self._canvas.beginPath()
        if tag == "path":
            parse_path(node.attrib["d"], _Pen(path))
        elif tag in ("circle", "ellipse"):
            rx, ry = size("r") or size("rx"), size("r") or size("ry")
            path.ellipse(size("cx") - rx, size("cy") - ry, 2 * rx, 2 * ry)
        elif tag == "rect":
            path.roundRect(size("x"), size("y"), size("width"), size("height"), size("rx"))
        else:
            raise NotImplementedError(f"SVG element {tag}")
        return path

    def _paint(self, path: Any, style: dict[str, str], opacity: float) -> None:
        canvas = self._canvas
        fill, stroke = (style.get(part, "none").replace("currentColor", style["color"]) for part in ("fill", "stroke"))
        for colour, use in ((fill, canvas.setFillColorRGB), (stroke, canvas.setStrokeColorRGB)):
            if colour != "none":
                use(*to_rgb(colour))
        fill_opacity = opacity * float(style["fill-opacity"])
        if fill_opacity < 1:
            name = f"Opacity{100 * fill_opacity:.0f}x{100 * opacity:.0f}"
            self._opacities[name] = PDFDictionary({"ca": fill_opacity, "CA": opacity})
            canvas.addLiteral(f"/{name} gs")
        canvas.setLineWidth(float(style["stroke-width"]))
        canvas.drawPath(path, fill=fill != "none", stroke=stroke != "none", fillMode=_NON_ZERO_WINDING)


class _Pen(BasePen):  # type: ignore[misc]
    """fontTools turns arcs and quadratic curves into the cubic ones that PDF has."""

    def __init__(self, path: Any) -> None:
        super().__init__()
        self._moveTo = lambda point: path.moveTo(*point)
        self._lineTo = lambda point: path.lineTo(*point)
        self._curveToOne = lambda first, second, end: path.curveTo(*first, *second, *end)
        self._closePath = path.close
