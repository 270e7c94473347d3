"""Query lists as workbooks and CSV files: written for people, and read back as their spreadsheets save them."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any

import pandas as pd

from whyodd._base.errors import InputError
from whyodd._base.output import atomic_path, to_csv, write_text
from whyodd.reading.source import Source, expecting

Line = dict[str, str]  # by column; an empty cell is absent

WIDTHS = {
    "problem": 30,
    "record": 22,
    "row": 7,
    "site": 12,
    "field": 16,
    "value": 12,
    "expected": 12,
    "reason": 62,
    "answer": 32,
    "key": 10,
}
ADDED_WIDTH, LINE_HEIGHT, MAX_DEPTH = 20, 15, 12  # characters, points and lines
SHEET_ROWS = 1_048_575  # below the header
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


@dataclass(frozen=True)
class QueryList:
    lines: list[Line]
    more: bool  # it holds something else too, such as a sheet of notes


def remarks(line: Line) -> Line:
    """What people wrote: the answer, and their own columns."""
    return {name: cell for name, cell in line.items() if name == "answer" or name not in WIDTHS}


def read_list(path: Path) -> QueryList:
    """Every sheet that has the columns answer and key, in any order and below any title."""
    if not path.is_file():
        raise InputError(f"Cannot read {path}: there is no such file.")
    is_workbook = path.suffix.lower() in _WORKBOOKS
    try:
        grids = _sheets(path) if is_workbook else _splittings(path)
        lists = [_lines(grid) for grid in grids]
    except InputError as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    if not (found := [each for each in lists if each is not None]):
        raise InputError(f"{path} is not a list from --queries: it needs the columns 'answer' and 'key'.")
    more = any(each.more for each in found) or (is_workbook and len(found) < len(lists))
    return QueryList([line for each in found for line in each.lines], more)


def _sheets(path: Path) -> Iterator[list[list[str]]]:
    from python_calamine import CalamineWorkbook

    from whyodd.reading.excel import without_strays

    with expecting("a workbook"):
        data, skipped = without_strays(path)
        if skipped:  # like a sheet of notes, they are a reason not to overwrite the file
            yield [skipped]
        with CalamineWorkbook.from_object(data) as book:
            for name in book.sheet_names:
                if rows := book.get_sheet_by_name(name, load_merged_cells=False).to_python():
                    yield [list(map(_text, row)) for row in rows]


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _splittings(path: Path) -> Iterator[list[list[str]]]:
    """Only the right separator gives the header."""
    with Source(path).text() as file:
        text = file.read()
    for separator in ",;\t":
        try:
            yield list(csv.reader(StringIO(text, newline=""), delimiter=separator))
        except csv.Error:
            continue


def _lines(grid: list[list[str]]) -> QueryList | None:
    is_header = ({"answer", "key"} <= {cell.strip().lower() for cell in row} for row in grid)
    if (top := next((place for place, found in enumerate(is_header) if found), None)) is None:
        return None
    names: list[str] = []
    for place in range(max(map(len, grid))):
        name = "".join(grid[top][place : place + 1]).strip()
        name = name.lower() if name.lower() in WIDTHS else name or f"column {place + 1}"
        names.append(f"{name} ({place + 1})" if name in names else name)
    lines = [
        {name: cell.strip() for name, cell in zip(names, row, strict=False) if cell.strip()}
        for row in grid[top + 1 :]
        if row != grid[top]
    ]
    return QueryList(list(filter(None, lines)), more=any(map(any, grid[:top])))


def write_list(unanswered: Sequence[Line], earlier: Sequence[Line], path: Path) -> None:
    """A workbook keeps the earlier lines on a sheet of their own, and CSV after the open ones."""
    if path.suffix.lower() == ".csv":
        lines = [*unanswered, *earlier]
        # Excel takes a file for UTF-8 only after a byte-order mark.
        write_text("\ufeff" + to_csv(pd.DataFrame(lines, columns=_columns(lines), dtype=object)), path)
        return
    if max(len(unanswered), len(earlier)) > SHEET_ROWS:
        raise InputError(f"A sheet holds up to {SHEET_ROWS:,} queries. Choose a name that ends in .csv.")
    from xlsxwriter import Workbook

    with (
        atomic_path(path) as scratch,
        scratch.open("wb") as file,
        Workbook(file, {"in_memory": True}) as book,
    ):
        _write_sheet(book, "Queries", unanswered)
        if earlier:
            _write_sheet(book, "Answered", earlier)


def _columns(lines: Sequence[Line]) -> list[str]:
    """People's own columns follow the answer."""
    added = dict.fromkeys(name for line in lines for name in line if name not in WIDTHS)
    return [*list(WIDTHS)[:-1], *added, "key"]


def _write_sheet(book: Any, title: str, lines: Sequence[Line]) -> None:
    """Every cell is text, so that 007 keeps its zeros and an answer such as 1/2 does not become a date."""
    sheet, columns = book.add_worksheet(title), _columns(lines)
    plain = {"num_format": "@", "valign": "top", "text_wrap": True}
    special = {
        "answer": {"bg_color": "#FFF8DC", "border": 1, "border_color": "#D9D9D9"},
        "key": {"font_color": "#A6A6A6", "text_wrap": False, "align": "fill"},
    }
    opening = {"top": 1, "top_color": "#008080"}  # the first line of a problem
    styles = [
        [book.add_format(plain | special.get(name, {}) | extra) for name in columns]
        for extra in ({}, opening)
    ]
    bold = book.add_format({"bold": True, "font_color": "white", "bg_color": "#008080"})
    for place, name in enumerate(columns):
        sheet.set_column(place, place, WIDTHS.get(name, ADDED_WIDTH))
        sheet.write_string(0, place, name, bold)
    for row, line in enumerate(lines, 1):
        # LibreOffice does not fit a row's height to its wrapped text.
        depth = max(
            len(cell) // (WIDTHS.get(name, ADDED_WIDTH) - 2) for name, cell in line.items() if name != "key"
        )
        sheet.set_row(row, LINE_HEIGHT * min(depth + 1, MAX_DEPTH) + 2)
        opens = row == 1 or line.get("problem") != lines[row - 2].get("problem")
        for place, (name, style) in enumerate(zip(columns, styles[opens], strict=True)):
            if name in line:
                sheet.write_string(row, place, line[name], style)
            else:
                sheet.write_blank(row, place, None, style)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(lines), len(columns) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A:XFD"})
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
