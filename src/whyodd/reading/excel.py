"""Excel and OpenDocument workbooks."""

import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from whyodd._base.errors import InputError, unknown
from whyodd._base.words import counted, listed
from whyodd.reading.grid import Grid, as_block
from whyodd.reading.header import HEAD_ROWS, find_header
from whyodd.reading.source import MAX_CELLS, Source, check_bytes, check_size, expecting

_ADDRESS = rb"""<(?:\w+:)?c [^>]*?\br=["']%s["'][^>]*(?<!/)>"""  # of a cell that is not empty
_SMALL = 2_000_000  # cells, at 32 bytes each
_STRAYS = 20
_MEMORY = 500_000_000  # bytes
_TRIAL = """
import resource, sys, python_calamine
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[2]),) * 2)
book = python_calamine.CalamineWorkbook.from_path(sys.argv[1])
sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
"""


def read(source: Source) -> pd.DataFrame:
    merged_cells = source.suffix != ".ods"  # Calamine refuses to look for them in OpenDocument
    with expecting("a workbook"):
        data, notes = without_strays(source.path)
        if source.suffix not in (".xlsx", ".xlsm"):
            _check_memory(source.path)
        try:
            with CalamineWorkbook.from_object(data) as book:
                sheet = _choose_sheet(book, source.sheet, merged_cells)
                notes += [f"Read the sheet {sheet.name!r}."] if len(book.sheet_names) > 1 else []
        except PasswordError:
            raise InputError("it is locked by a password. Save a copy without one.") from None
        except CalamineError as error:
            if not re.search(r"(?i)limit|too (large|many)|exceed", str(error)):
                raise
            raise InputError(f"a sheet spans too many cells, and the limit is {MAX_CELLS:,}.") from None
    check_size(sheet.total_height, sheet.total_width)
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    header = find_header(rows[: HEAD_ROWS + (source.header or 0)], source.header)
    if len(rows) <= header.skip:
        raise InputError("the sheet has no rows of data.")
    if merged_cells:
        _fill_merged(rows, sheet, header.skip)
    block = as_block(rows[header.skip :], len(rows[0]))
    grid = Grid(
        replace(header, notes=notes + header.notes), rows[header.skip :][:HEAD_ROWS], source.decimal, "."
    )
    return grid.frame(lambda: [block])


def without_strays(path: Path) -> tuple[Path | BytesIO, list[str]]:
    """Calamine fills the whole rectangle around a sheet's cells, so one cell far away would cost gigabytes."""
    if not zipfile.is_zipfile(path):
        return path, []
    with zipfile.ZipFile(path) as book:
        check_bytes(size := sum(member.file_size for member in book.infolist()))
        if size > 100 * max(path.stat().st_size, 1_000_000):  # workbooks unpack to about ten times their size
            raise InputError(
                f"it unpacks to {size / 1e6:,.0f} MB, far more than a table does. Save it as CSV."
            )
        sheets = [name for name in book.namelist() if re.search(r"worksheets/[^/]*\.xml$", name)]
        strays = {name: found for name in sheets if (found := _far_cells(book.read(name)))}
        if not strays:
            return path, []
        with zipfile.ZipFile(copy := BytesIO(), "w") as trimmed:
            for name in book.namelist():
                far = _ADDRESS % (b"(?:%s)" % b"|".join(strays.get(name, []))) + rb".*?</(?:\w+:)?c>"
                trimmed.writestr(
                    name, re.sub(far, b"", book.read(name), flags=re.S) if name in strays else book.read(name)
                )
    cells = [address.decode() for found in strays.values() for address in found]
    copy.seek(0)
    return copy, [f"Skipped {counted(len(cells), 'cell')} far from the table: {listed(cells, 3)}."]


def _far_cells(sheet: bytes) -> list[bytes]:
    """The few cells without which a mostly empty rectangle becomes small."""
    found = pd.Series(re.findall(_ADDRESS % rb"([A-Z]+\d+)", sheet), dtype="string[pyarrow]")
    if found.empty:
        return []
    rows = found.str.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ").astype("int64[pyarrow]").to_numpy(int)
    codes, letters = found.str.rstrip("0123456789").factorize()
    numbers = [sum((ord(x) - 64) * 26**i for i, x in enumerate(name[::-1])) for name in letters]
    columns = np.array(numbers)[codes]
    room = max(_SMALL, 50 * len(found))
    if rows.max() * columns.max() <= room:
        check_size(rows.max(), columns.max())
        return []
    last_row, last_column = (
        np.sort(places)[-min(_STRAYS + 1, len(found) // 2 + 1)] for places in (rows, columns)
    )
    far = (rows > last_row + HEAD_ROWS) | (columns > last_column + _STRAYS)
    if far.all() or rows[~far].max() * columns[~far].max() > room:
        raise InputError(
            f"its {len(found):,} cells are scattered over {rows.max():,} rows and {columns.max():,} columns. "
            "Copy the table to a new workbook."
        )
    return [address.encode() for address in found[far]]


def _check_memory(path: Path) -> None:
    """Only loading shows where the cells of the other formats lie, so a process with little memory goes first."""
    if path.stat().st_size * 100 < _MEMORY:  # a larger file may need it for its table
        trial = [sys.executable, "-P", "-c", _TRIAL, str(path), str(_MEMORY)]
        if re.search(
            b"MemoryError|memory allocation", subprocess.run(trial, capture_output=True, check=False).stderr
        ):
            raise InputError("a few cells lie far from the others. Delete them, or save it as .xlsx.")


def _choose_sheet(book: CalamineWorkbook, name: str | None, merged_cells: bool) -> CalamineSheet:
    """The named sheet, or the only visible one that is more than a few notes."""
    if name is not None and name not in book.sheet_names:
        raise unknown("sheet", name, book.sheet_names)
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    names = [name] if name is not None else visible or book.sheet_names
    sheets = [book.get_sheet_by_name(name, load_merged_cells=merged_cells) for name in names]
    used = [sheet for sheet in sheets if sheet.height] or sheets[:1]
    tables = [sheet for sheet in used if sheet.height >= 10 and sheet.width > 1] or used
    if len(tables) > 1:
        raise InputError(
            f"it has several sheets ({', '.join(repr(s.name) for s in tables)}). Pick one with --sheet."
        )
    return tables[0]


def _fill_merged(rows: list[list], sheet: CalamineSheet, first_record: int) -> None:
    """A cell merged down holds for each record beside it. Rows that it only makes taller stay blank."""
    areas = [area for area in sheet.merged_cell_ranges or () if area[0][0] >= first_record]
    for (top, left), (bottom, _) in areas:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = rows[top][left]


def _text(cell: object) -> str:
    """A stored number is written so that no decimal mark can misread it: 1.234 as 1.2340."""
    if not isinstance(cell, float):
        return cell.value if isinstance(cell, CellError) else str(cell)
    text = str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
