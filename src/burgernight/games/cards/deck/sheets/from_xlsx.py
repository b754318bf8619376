"""The cells of an .xlsx workbook, as its sheets show them."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, Final

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase
from burgernight.games.cards.deck.pictures.in_workbook import WorkbookImages, is_media
from burgernight.games.cards.deck.pictures.originals import PlacedImage
from burgernight.games.cards.deck.sheets.grid import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    Grid,
    Unusable,
    check_row_count,
)
from burgernight.games.cards.deck.sheets.words import tidy

_MAX_SHEETS: Final = 50
_MAX_TAGS: Final = 500_000
_LAST_ROW: Final = 50_000
_MAX_MERGED_CELLS: Final = 100_000
_MERGED: Final = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_FORMULA: Final = re.compile(rb"<(?:\w+:)?f[ >/]")
_FILLED_FAR_RIGHT: Final = re.compile(
    rb'<(?:\w+:)?c r="(?:C[W-Z]|[D-Z][A-Z]|[A-Z]{3})[0-9]+"[^<>/]*>'
)  # past column 100
_STRICT_NAMES: Final = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_DATE: Final = Unusable("sheet.cell.date")
_UNCALCULATED: Final = Unusable("sheet.cell.formula")


def xlsx_grids(data: bytes) -> list[Grid]:
    """One for each sheet."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would lose in saving.
            warnings.simplefilter("ignore")
            return list(_grids(_transitional(data), WorkbookImages(zipfile.ZipFile(io.BytesIO(data)))))
    except BadInput:
        raise
    except Exception:  # Damage comes out of zipfile, zlib, the XML parser and openpyxl as almost any error.
        raise BadInput(phrase("sheet.damaged")) from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if not is_media(part.filename)]
        # zipfile never unpacks more than the size that a part declares.
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise BadInput(phrase("sheet.unpacks", limit=MAX_UNPACKED_BYTES))
        names = archive.namelist()
        if sum(archive.read(part).count(b"<") for part in parts) > _MAX_TAGS:
            raise BadInput(phrase("sheet.many_tags", limit=_MAX_TAGS))
    if "content.xml" in names:
        raise BadInput(phrase("sheet.ods"))
    if not any(name.startswith("xl/") and name.endswith(".xml") and "workbook" in name for name in names):
        raise BadInput(phrase("sheet.zip"))


def _transitional(data: bytes) -> bytes:
    """A "Strict Open XML" workbook has the same cells under other namespaces, which openpyxl does not know."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in dict.fromkeys(name for name in old.namelist() if not is_media(name)):
            part = old.read(name)
            for strict, usual in _STRICT_NAMES.items():
                part = part.replace(strict, usual)
            new.writestr(name, part)
    return saved.getvalue()


def _open(data: bytes, results: bool) -> list[Any]:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    return list(book.worksheets)


def _grids(data: bytes, images: WorkbookImages) -> Iterator[Grid]:
    sheets, as_typed = _open(data, results=True), None
    if sum(sheet.sheet_state == "visible" for sheet in sheets) > _MAX_SHEETS:
        raise BadInput(phrase("sheet.many_sheets", limit=_MAX_SHEETS))
    row_count = unpacked = 0
    for index, sheet in enumerate(sheets):
        if sheet.sheet_state != "visible":
            yield Grid(sheet.title, {}, hidden=True)
            continue
        # Read-only mode, the only one that is safe for any file, tells of neither formulas nor merged cells.
        with sheet._get_source() as source:
            xml = source.read()
        unpacked += len(xml)
        if unpacked > MAX_UNPACKED_BYTES:
            raise BadInput(phrase("sheet.sheets_unpack", limit=MAX_UNPACKED_BYTES))
        formulas: set[tuple[int, int]] = set()
        if _FORMULA.search(xml):
            as_typed = as_typed or _open(data, results=False)
            formulas = {(c.row, c.column) for _, row in _rows(as_typed[index]) for c in row if c.data_type == "f"}
        try:
            in_cells, floating, lost = (
                list(images.in_cells(xml)),
                list(images.floating(sheet._worksheet_path, xml)),
                False,
            )
        except Exception:  # The cards can do without them.
            in_cells, floating, lost = [], [], True
        filled = {(image.row, image.index + 1) for image in in_cells}
        rows: dict[int, list[str]] = {}
        for number, cells in _rows(sheet):
            places = (((number, column), cell) for column, cell in enumerate(cells, 1))
            texts = ["" if place in filled else _text(cell, place in formulas) for place, cell in places]
            if any(texts):
                rows[number] = texts
                check_row_count(row_count := row_count + 1)
        _spread_merged_cells(rows, xml)
        yield Grid(
            sheet.title,
            rows,
            too_wide=bool(_FILLED_FAR_RIGHT.search(xml)),
            images=_by_cell(in_cells + floating),
            lost_images=lost,
        )


def _by_cell(images: list[PlacedImage]) -> dict[int, dict[int, list[PlacedImage]]]:
    found: dict[int, dict[int, list[PlacedImage]]] = {}
    for image in images:
        found.setdefault(image.row, {}).setdefault(image.index, []).append(image)
    return found


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Some programs declare a smaller sheet than they write.
    sheet.reset_dimensions()
    filled = 0
    for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
        if number > _LAST_ROW:
            raise BadInput(phrase("sheet.last_row", limit=_LAST_ROW))
        if any(cell.value is not None for cell in cells):
            check_row_count(filled := filled + 1)
            yield number, cells


def _text(cell: Any, is_formula: bool) -> str:
    value = cell.value
    if value is None:
        return _UNCALCULATED if is_formula and cell.data_type != "str" else ""
    if cell.data_type == "e":
        return Unusable("sheet.cell.error")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return _DATE
    # Like a spreadsheet, show 15 digits, so that a formula's rounding error disappears.
    return f"{value:.15g}" if isinstance(value, float) else tidy(str(value)[: 2 * MAX_CELL_LENGTH])


def _spread_merged_cells(rows: dict[int, list[str]], xml: bytes) -> None:
    """A cell that is merged downwards holds for each of its rows."""
    budget = _MAX_MERGED_CELLS
    for found in _MERGED.finditer(xml):
        left, top, _, bottom = (bound or 0 for bound in range_boundaries(found[1].decode()))
        if top in rows and left <= MAX_COLUMNS:
            budget -= abs(bottom - top) + 1
            if budget < 0:
                raise BadInput(phrase("sheet.many_merged", limit=_MAX_MERGED_CELLS))
            for number in range(top + 1, bottom + 1):
                if number in rows:
                    rows[number][left - 1] = rows[top][left - 1]
