"""The largest table that is read. Larger ones are refused before they fill the memory."""

from whyodd._base.errors import InputError

MAX_BYTES = 2_000_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"it has {size / 1e9:.1f} GB, and the limit is {MAX_BYTES / 1e9:g} GB. Use a sample of its rows."
        )


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Save a copy with fewer columns."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"it has {rows:,} × {columns:,} cells, and the limit is {MAX_CELLS:,}. Use a sample of its rows."
        )
