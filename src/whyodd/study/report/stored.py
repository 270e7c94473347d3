"""The result tables, read back for reporting."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from whyodd.study.replication.tables import read_result

Tables = dict[str, pd.DataFrame]


def read_tables(paths: Iterable[str | Path]) -> Tables:
    """Each table under its file's stem, without the apostrophes that guard its text in a spreadsheet."""
    return {Path(path).stem: read_result(path).replace(r"^'(?=\s*[=+@-])", "", regex=True) for path in paths}


def wide(table: pd.DataFrame, index: str | list[str], columns: str, values: str) -> pd.DataFrame:
    """A pivot of numbers that keeps the table's order, which is the config's."""
    lines = table.set_index(index).index.unique()
    pivoted = table.pivot(index=index, columns=columns, values=values)
    return pivoted.reindex(index=lines, columns=table[columns].unique()).astype(float)
