"""CSV and TSV files."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from itertools import islice
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from whyodd._base.errors import InputError
from whyodd.reading.grid import to_frame
from whyodd.reading.header import HEAD_ROWS, Header, find_header
from whyodd.reading.limits import check_size
from whyodd.reading.text import read_utf8

_SEPARATORS = "\t;|,"  # the comma is last because it is also a decimal mark
_TAIL = 4096  # bytes at the end, where remarks make a file irregular
_CUSTOMARY = {",": ".,", ";": ""}
_NAMED_SEPARATORS = {"tab": "\t", r"\t": "\t", "space": " "}


def read_delimited(
    path: Path, separator: str | None, decimal: str | None, encoding: str | None, line: int | None
) -> pd.DataFrame:
    data, notes = read_utf8(path, encoding)
    lines = list(islice(_lines(data), HEAD_ROWS + (line or 0)))
    separator = _NAMED_SEPARATORS.get(separator, separator) if separator else _find_separator(lines)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f"the separator must be one character or 'tab', not {separator!r}.")
    try:
        check_size(0, _width(_rows(lines[-3:], separator))[0])
        rows = list(_rows(lines, separator))
        header = find_header(rows, line)
        columns = _read_columns(data, separator, header, rows[header.skip :])
    except csv.Error as error:
        raise InputError(f"a quotation mark is not closed ({error}).") from None
    del data
    names = header.names
    if names and len(columns) == len(names) + 1 and len(columns[-1].unique()) > 1:
        if len(columns[0].unique()) < len(columns[0]):
            raise InputError("the rows have one cell more than the header. Check --separator and --header.")
        names = ["", *names]  # R writes no name above its row names
    header = Header(names[: len(columns)], header.skip, notes + header.notes)
    return to_frame(header, columns, decimal, _CUSTOMARY.get(separator, ".") if len(columns) > 1 else ".")


def _lines(data: bytes) -> TextIOWrapper:
    return TextIOWrapper(BytesIO(data), encoding="utf-8", newline="")


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _line_count(data: bytes, separator: str, rows: int) -> int:
    """How many lines the first rows take: a quoted cell may hold line breaks."""
    reader = csv.reader(_lines(data), delimiter=separator, skipinitialspace=True)
    list(islice(reader, rows))
    return reader.line_num


def _width(rows: Iterable[list[str]]) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of rows that have it."""
    widths = Counter(len(row) for row in rows if "".join(row).strip())
    width, times = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    return width, times / max(1, widths.total())


def _find_separator(lines: list[str]) -> str:
    def evenness(separator: str, least: int = 2) -> float:
        try:
            width, share = _width(_rows(lines, separator))
        except csv.Error:
            return 0
        return share if width >= least else 0

    if all(re.fullmatch(r"\s*(-?\d+(,\d+)?)?\s*", line) for line in lines[1:]) and not set(_SEPARATORS) & set(
        "".join(lines[:1])
    ):
        return ";"  # one column, perhaps with decimal commas
    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best) else " " if evenness(" ", least=3) > 0.8 else ","


def _read_columns(data: bytes, separator: str, header: Header, body: list[list[str]]) -> list[pa.Array]:
    """Arrow reads a regular file fast. Python's reader takes the rest, and can name the line at fault."""
    width = _width(body)[0]
    if not width:
        raise InputError("the file has no rows of data.")
    named = max((place + 1 for place, name in enumerate(header.names) if name), default=0)
    width = named if header.names and not named <= width <= len(header.names) + 1 else width
    check_size((data.count(b"\n") or data.count(b"\r")) - header.skip, width)
    above = list(islice(_lines(data), _line_count(data, separator, header.skip)))
    start = len("".join(above).encode())
    end = data.rfind(b"\n", start, max(start, len(data) - _TAIL)) + 1
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    if (
        end
        and separator != " "
        and f'{separator} "'.encode() not in data
        and not data.count(b'"', start, end) % 2
    ):
        with suppress(pa.ArrowInvalid):
            chunks = _read_regular(pa.py_buffer(data)[start:end], separator, width)
            start = end
    rows = _checked_rows(data, start, separator, width)
    while block := list(islice(rows, 10_000)):
        for column, cells in zip(chunks, zip(*block, strict=True), strict=True):
            column.append(pa.array(cells, pa.string()))
    columns = [pa.chunked_array(column, pa.string()).combine_chunks() for column in chunks]
    if b'"' in data and width > 1:
        _check_quotes(columns, separator)
    return columns


def _read_regular(data: pa.Buffer, separator: str, width: int) -> list[list[pa.Array]]:
    names = list(map(str, range(width)))
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 24),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return [column.chunks for column in table.columns]


def _checked_rows(data: bytes, start: int, separator: str, width: int) -> Iterator[list[str]]:
    """Rows of exactly `width` cells. Only blank lines and remarks below the table may be shorter."""
    reader = csv.reader(_lines(data[start:]), delimiter=separator, skipinitialspace=True)
    fault = None
    for row in reader:
        if len(row) == width and not fault:
            yield row
            continue
        blank = not "".join(row).strip()
        if (len(row) < width and not blank) or "".join(row[width:]).strip():
            line = data.count(b"\n", 0, start) + reader.line_num
            fault = fault or InputError(
                f"line {line} has {len(row)} cells where {width} are expected. "
                "Mend it, or check --separator and --header."
            )
            if len(row) > 1:
                raise fault
        elif fault and not blank:
            raise fault
        yield (row + [""] * width)[:width]


def _check_quotes(columns: list[pa.Array], separator: str) -> None:
    """A stray quotation mark turns whole records into one cell."""
    for column in columns:
        broken = column.filter(pc.match_substring(column, "\n"))
        for cell in broken.filter(pc.greater_equal(pc.count_substring(broken, separator), len(columns) - 1)):
            first, *rest = cell.as_py().splitlines()
            if any(line.count(separator) == len(columns) - 1 for line in rest[:-1]) or cell.as_py().endswith(
                "\n"
            ):
                raise InputError(f"the quotation mark before {first[:30]!r} is not closed.")
