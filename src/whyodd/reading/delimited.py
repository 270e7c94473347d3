"""CSV and TSV files."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from whyodd._base.errors import InputError
from whyodd.reading.grid import Block, Grid, as_block
from whyodd.reading.header import HEAD_ROWS, find_header
from whyodd.reading.source import MAX_BYTES, Source, check_size

_SEPARATORS = "\t;|,"  # the comma is last because it is also a decimal mark
_CUSTOMARY = {",": ".,", ";": ""}
_NAMED_SEPARATORS = {"tab": "\t", r"\t": "\t", "space": " "}


def read(source: Source) -> pd.DataFrame:
    csv.field_size_limit(MAX_BYTES)
    with source.text() as text:
        lines = list(islice(text, HEAD_ROWS + (source.header or 0)))
    if lines and "\0" in lines[0]:
        raise InputError(
            "it is not plain text. Check that the name's ending fits the format, or give --encoding."
        )
    if re.match(r'\s*\[?\s*\{\s*"[^"]*"\s*:', "".join(lines[:3])):
        raise InputError("it holds JSON. Give it the ending .json or .jsonl.")
    separator = _NAMED_SEPARATORS.get(source.separator or "", source.separator) or _find_separator(lines)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f"the separator must be one character or 'tab', not {separator!r}.")
    check_size(0, _width(_rows(lines[-3:], separator))[0])
    rows = list(_rows(lines, separator))
    header = find_header(rows, source.header)
    names, body = header.names, rows[header.skip :]
    if not (width := _width(body)[0]):
        _check_quotes(source, separator)
        raise InputError("the file has no rows of data.")
    named = max((place + 1 for place, name in enumerate(names) if name), default=0)
    width = named if names and not named <= width <= len(names) + 1 else width
    check_size(source.glance.lines - header.skip, width)
    if names and width == len(names) + 1 and len({row[-1] for row in body if len(row) == width}) > 1:
        if len({row[0] for row in body if row}) < sum(map(bool, body)):
            raise InputError("the rows have one cell more than the header. Check --separator and --header.")
        names = ["", *names]  # R writes no name above its row names
    above = _rows(lines, separator)
    list(islice(above, header.skip))  # a quoted cell may hold line breaks
    header = replace(header, names=names[:width], notes=source.glance.notes + header.notes)
    grid = Grid(header, body, source.decimal, _CUSTOMARY.get(separator, ".") if width > 1 else ".")
    if separator != " " and f'{separator} "' not in "".join(lines):
        with suppress(pa.ArrowInvalid, UnicodeError):
            return grid.frame(partial(_regular_blocks, source, separator, above.line_num, width))
    return grid.frame(partial(_checked_blocks, source, separator, above.line_num, width))


def _rows(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _width(rows: Iterable[list[str]]) -> tuple[int, float]:
    """The commonest number of cells in a row, and the share of rows that have it."""
    widths = Counter(len(row) for row in rows if "".join(row).strip())
    width, times = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    return width, times / max(1, widths.total())


def _find_separator(lines: list[str]) -> str:
    def evenness(separator: str, least: int = 2) -> float:
        width, share = _width(_rows(lines, separator)) if any(separator in line for line in lines) else (0, 0)
        return share if width >= least else 0

    only_numbers = all(re.fullmatch(r"\s*(-?\d+(,\d+)?)?\s*", line) for line in lines[1:])
    if only_numbers and not set(_SEPARATORS) & set("".join(lines[:1])):
        return ";"  # one column, perhaps with decimal commas
    share, _, best = max((evenness(each), -rank, each) for rank, each in enumerate(_SEPARATORS))
    return best if share else " " if evenness(" ", least=3) > 0.8 else ","


def _regular_blocks(source: Source, separator: str, skip: int, width: int) -> Iterator[Block]:
    """Arrow reads a file fast if every row has `width` cells, except for remarks at its end."""
    names, remarks, breaks = list(map(str, range(width))), [], False

    def irregular(row: pyarrow.csv.InvalidRow) -> str:
        remarks.append(row.text)
        return "skip" if row.actual_columns == 1 and len(remarks) < HEAD_ROWS else "error"

    size = min(max(width << 14, 1 << 21), 1 << 24)  # Arrow reads many blocks ahead
    with source.open() as file:
        for batch in pyarrow.csv.open_csv(
            pa.OSFile(str(source.path)) if source.path.is_file() and not source.packing else file,
            pyarrow.csv.ReadOptions(
                use_threads=False,
                block_size=size,
                skip_rows=skip,
                column_names=names,
                encoding=source.glance.encoding,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=irregular,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        ):
            breaks = breaks or any(map(_has_line_break, batch.columns))
            yield batch.columns
    if breaks:
        _check_quotes(source, separator)
    ending = "".join(source.glance.tail.decode(source.glance.encoding, "ignore").split())
    if not ending.endswith("".join("".join(remarks).split())) or any("\n" in line for line in remarks):
        raise pa.ArrowInvalid("a short row among the records")
    if remarks:
        yield as_block(list(_rows(remarks, separator)), width)


def _has_line_break(cells: pa.Array) -> bool:
    data = cells.buffers()[2]
    return bool(data) and b"\n" in data.to_pybytes()


def _checked_blocks(source: Source, separator: str, skip: int, width: int) -> Iterator[Block]:
    """Python's reader takes any other file, and can name the line at fault."""
    _check_quotes(source, separator)
    with source.text() as text:
        reader, block, short = _rows(islice(text, skip, None), separator), [], None
        for row in reader:
            blank = not "".join(row).strip()
            fault = f"line {skip + reader.line_num} has {len(row)} cells where {width} are expected."
            # A short row is a remark if it has no number, and no record follows.
            is_short = len(row) < width and not blank
            short = short or (fault if is_short else None)
            if "".join(row[width:]).strip() or (short and not blank and not (is_short and _is_wordy(row))):
                raise InputError(f"{short or fault} Mend it, or check --separator and --header.")
            block.append(row)
            if len(block) == 10_000:
                yield as_block(block, width)
                block = []
        yield as_block(block, width)


def _is_wordy(row: list[str]) -> bool:
    return len(row) == 1 or all(re.search(r"[^\W\d]{2}", cell) for cell in row[1:])


def _check_quotes(source: Source, separator: str) -> None:
    """A stray quotation mark turns whole records into one cell, which then ends against the rules."""
    with source.text() as text:
        reader = _rows(text, separator, strict=True)
        while True:
            start = reader.line_num + 1
            try:
                next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                if reader.line_num > start or "end of data" in str(error):
                    raise InputError(f"a quotation mark in line {start} is not closed.") from None
