"""Excel and OpenDocument workbooks."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from whyodd._base.errors import InputError, unknown
from whyodd.reading.grid import to_frame
from whyodd.reading.header import HEAD_ROWS, find_header
from whyodd.reading.limits import check_size


def read_excel(path: Path, sheet: str | None, line: int | None, decimal: str | None) -> pd.DataFrame:
    merged_cells = path.suffix.lower() != ".ods"  # Calamine refuses to look for them in OpenDocument
    try:
        with CalamineWorkbook.from_path(path) as book:
            chosen = _choose_sheet(book, sheet, merged_cells)
            notes = [f"Read the sheet {chosen.name!r}."] if len(book.sheet_names) > 1 else []
            check_size(chosen.height, chosen.width)
            rows = chosen.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(f"it is damaged, locked by a password or not a workbook ({error}).") from None
    header = find_header([list(map(_text, row)) for row in rows[: HEAD_ROWS + (line or 0)]], line)
    if len(rows) <= header.skip:
        raise InputError("the sheet has no rows of data.")
    if merged_cells:
        _fill_merged(rows, chosen, header.skip)
    columns = [pa.array(map(_text, column), pa.string()) for column in zip(*rows[header.skip :], strict=True)]
    return to_frame(replace(header, notes=notes + header.notes), columns, decimal, customary=".")


def _choose_sheet(book: CalamineWorkbook, name: str | None, merged_cells: bool) -> CalamineSheet:
    """The named sheet, or the only one that is more than a few notes."""
    if name is not None:
        if name not in book.sheet_names:
            raise unknown("sheet", name, book.sheet_names)
        return book.get_sheet_by_name(name, load_merged_cells=merged_cells)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=merged_cells) for name in book.sheet_names]
    used = [sheet for sheet in sheets if sheet.height] or sheets[:1]
    tables = [sheet for sheet in used if sheet.height >= 10 and sheet.width > 1] or used
    if len(tables) > 1:
        names = ", ".join(repr(sheet.name) for sheet in tables)
        raise InputError(f"it has several sheets ({names}). Pick one with --sheet.")
    return tables[0]


def _fill_merged(rows: list[list], sheet: CalamineSheet, first_record: int) -> None:
    """A cell merged down holds for each record beside it. Rows that it only makes taller stay blank."""
    areas = [area for area in sheet.merged_cell_ranges or () if area[0][0] >= first_record]
    for (top, left), (bottom, _) in areas:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]


def _text(cell: object) -> str:
    """A stored number is written so that no decimal mark can misread it: 1.234 as 1.2340."""
    if not isinstance(cell, float):
        return str(cell)
    text = str(int(cell)) if cell.is_integer() else repr(cell)
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
