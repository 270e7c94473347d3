"""The planted errors among the findings of `whyodd.check`, which is not told how many there are."""

from collections.abc import Sequence

import pandas as pd

from whyodd.api import check
from whyodd.study.entry_errors.marking import cells_of, wrong_rows
from whyodd.study.entry_errors.real_tables import Files, load_table, planted_tables


def count_findings(findings: pd.DataFrame, untouched: pd.DataFrame, errors: pd.DataFrame) -> dict[str, int]:
    """A finding is true if it names a wrong row. It is new if the untouched table does not get it too."""
    wrong, found = set(wrong_rows(errors)), cells_of(findings)
    new = found - cells_of(untouched)
    return {
        "wrong_rows": len(wrong),
        "rows_found": len(wrong & {row for row, _, _ in found}),
        "findings": len(found),
        "true_findings": sum(row in wrong for row, _, _ in found),
        "new_findings": len(new),
        "true_new_findings": sum(row in wrong for row, _, _ in new),
        "untouched_findings": len(untouched),
        "untouched_problems": untouched["problem"].nunique(),
    }


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    untouched = {name: check(load_table(path)) for name, path in files.items()}
    return pd.DataFrame(
        trial | count_findings(check(table), untouched[trial["table"]], errors)
        for trial, table, errors in planted_tables(files, seeds)
    )
