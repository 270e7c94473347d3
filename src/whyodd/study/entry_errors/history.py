"""What a patient's other visits add: P@n with the subject's column, and with that column ignored."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from whyodd.api import explain
from whyodd.study.entry_errors.marking import mark, wrong_rows
from whyodd.study.entry_errors.real_tables import SUBJECTS, Files, planted_tables


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    lines = []
    for trial, table, errors in planted_tables({name: files[name] for name in SUBJECTS}, seeds):
        # Without `subject=False`, a column that is constant per patient would take the subject's place.
        without: dict[str, Any] = {"ignore": [SUBJECTS[trial["table"]]], "subject": False}
        for method, columns in {"with_history": {}, "without": without}.items():
            top = explain(table, top=len(wrong_rows(errors)), **columns)["row"]
            lines.append(mark(errors, top, None).assign(method=method, **trial))
    return pd.concat(lines)
