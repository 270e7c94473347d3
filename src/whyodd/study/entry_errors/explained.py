"""The planted errors as `whyodd.explain` ranks and blames them."""

from collections.abc import Sequence

import pandas as pd

from whyodd.api import explain
from whyodd.study.entry_errors.marking import mark, wrong_rows
from whyodd.study.entry_errors.real_tables import Files, planted_tables


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    lines = []
    for trial, table, errors in planted_tables(files, seeds):
        rows = wrong_rows(errors)
        top = explain(table, top=len(rows))["row"]
        lines.append(mark(errors, top, explain(table, rows)).assign(method="auto", **trial))
    return pd.concat(lines)
