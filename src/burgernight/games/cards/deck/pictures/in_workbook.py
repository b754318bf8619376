"""The images in a workbook, each with its cell. openpyxl needs Pillow for floating ones, and knows no others."""

import posixpath
import zipfile
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, Final

from openpyxl.utils import coordinate_to_tuple
from openpyxl.xml.functions import fromstring

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase
from burgernight.games.cards.deck.pictures.originals import PlacedImage, read_part

# Drawings are measured in English Metric Units.
_POINT: Final = 12_700
_CHARACTER: Final = 66_675
_LOCAL_IMAGE: Final = "_rvRel:LocalImageIdentifier"
_ELSEWHERE: Final = ""


def is_media(part: str) -> bool:
    return "media/" in part


class WorkbookImages:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def in_cells(self, sheet_xml: bytes) -> Iterator[PlacedImage]:
        """Excel's "Place in Cell". Such a cell holds an error, and `vm` counts from 1 into the value metadata."""
        if b' vm="' not in sheet_xml:
            return
        for cell in fromstring(sheet_xml).iterfind(".//{*}c[@vm]"):
            if (part := self._rich_images.get(int(cell.attrib["vm"]) - 1)) is not None:
                row, column = coordinate_to_tuple(cell.attrib["r"])
                yield self._placed(row, column - 1, part)

    def floating(self, sheet_part: str, sheet_xml: bytes) -> Iterator[PlacedImage]:
        drawings = {target for kind, target in self._relations(sheet_part).values() if kind == "drawing"}
        for drawing in sorted(drawings):
            targets, (heights, widths) = self._relations(drawing), _sizes(fromstring(sheet_xml))
            for anchor in self._xml(drawing).iterfind(".//*[{*}from]"):
                for blip in anchor.iterfind(".//{*}blip"):
                    row, column = _line_under(anchor, "row", "cy", heights), _line_under(anchor, "col", "cx", widths)
                    yield self._placed(row + 1, column, targets.get(_attribute(blip, "embed"), ("", _ELSEWHERE))[1])

    def _placed(self, row: int, index: int, part: str) -> PlacedImage:
        return PlacedImage(row, index, part, partial(read_part, self._archive, part) if part else _refuse_to_fetch)

    @cached_property
    def _rich_images(self) -> dict[int, str]:
        """The chain runs from value metadata through future metadata and a rich value to a list of relations."""
        parts = dict(self._relations("xl/workbook.xml").values())
        if not {"sheetMetadata", "rdRichValue", "rdRichValueStructure", "richValueRel"} <= parts.keys():
            return {}
        metadata, targets = self._xml(parts["sheetMetadata"]), self._relations(parts["richValueRel"])
        types = [each.get("name") for each in metadata.iterfind(".//{*}metadataType")]
        future = [each.get("i") for each in metadata.iterfind("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")]
        keys = [[key.get("n") for key in each] for each in self._xml(parts["rdRichValueStructure"]).iterfind("{*}s")]
        values = self._xml(parts["rdRichValue"]).findall("{*}rv")
        files = [targets[_attribute(each, "id")][1] for each in self._xml(parts["richValueRel"]).iterfind("{*}rel")]
        found = {}
        for number, block in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk")):
            for record in block.iterfind("{*}rc"):
                if types[int(record.get("t")) - 1] == "XLRICHVALUE":
                    value = values[int(future[int(record.get("v"))])]
                    fields = dict(zip(keys[int(value.get("s"))], value.iterfind("{*}v"), strict=False))
                    if _LOCAL_IMAGE in fields:
                        found[number] = files[int(fields[_LOCAL_IMAGE].text)]
        return found

    def _xml(self, part: str) -> Any:
        # The limits on a workbook's XML do not count its media.
        if is_media(part):
            raise KeyError(part)
        return fromstring(self._archive.read(part))

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """By id: the kind of each, and the part that it leads to."""
        folder, name = posixpath.split(part)
        try:
            listed = self._xml(f"{folder}/_rels/{name}.rels")
        except KeyError:
            return {}
        found = {}
        for each in listed:
            target = posixpath.normpath(posixpath.join(folder, each.get("Target"))).lstrip("/")
            is_inside = each.get("TargetMode") != "External"
            found[each.get("Id")] = each.get("Type").rpartition("/")[2], target if is_inside else _ELSEWHERE
        return found


def _refuse_to_fetch() -> bytes:
    raise BadInput(phrase("sheet.picture.address"))


def _attribute(element: Any, name: str) -> str:
    """In whichever namespace."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _sizes(sheet: Any) -> tuple[dict[int | None, float], dict[int | None, float]]:
    """Heights of rows and widths of columns, from 0. None stands for all others."""
    usual = next((each.attrib for each in sheet.iterfind("{*}sheetFormatPr")), dict[str, str]())
    heights: dict[int | None, float] = {None: float(usual.get("defaultRowHeight", 15)) * _POINT}
    widths: dict[int | None, float] = {None: float(usual.get("defaultColWidth", 9.14)) * _CHARACTER}
    for row in sheet.iterfind("{*}sheetData/{*}row[@ht][@r]"):
        heights[int(row.get("r")) - 1] = float(row.get("ht")) * _POINT
    for column in sheet.findall("{*}cols/{*}col[@width]")[:100]:
        for index in range(max(int(column.get("min")) - 1, 0), min(int(column.get("max")), 100)):
            widths[index] = float(column.get("width")) * _CHARACTER
    return heights, widths


def _line_under(anchor: Any, line: str, extent: str, sizes: dict[int | None, float]) -> int:
    """The row or column of its top left corner, or the next if it was dropped there and only reaches back a little."""
    first, offset = (int(anchor.findtext(f"{{*}}from/{{*}}{name}")) for name in (line, f"{line}Off"))
    size = sizes.get(first, sizes[None])
    inside = size - offset
    if anchor.find("{*}to") is None:
        beyond = int(anchor.find("{*}ext").get(extent)) - inside
    else:
        last, end = (int(anchor.findtext(f"{{*}}to/{{*}}{name}")) for name in (line, f"{line}Off"))
        beyond = 0 if last <= first else end if last == first + 1 else size
    return first + 1 if inside < size / 2 and beyond > inside else first
