"""Check a table that does not fit in memory against a saved model, a batch at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, reduce
from operator import add

import numpy as np
import pandas as pd

from whyodd._base.progress import progress_bar
from whyodd.checks.evidence import Evidence
from whyodd.checks.rules import Rules
from whyodd.checks.strata.batch import Batch
from whyodd.checks.strata.tallies import Tally
from whyodd.model.audit import Audit
from whyodd.model.examination import Examination
from whyodd.model.fitted import Fitted
from whyodd.model.weighing import gather, weigh
from whyodd.table.typed import Table

BACKGROUND = 5_000  # ordinary rows that are kept for the plots
WHOLE_TABLE = "it needs the whole table, and this one was read in batches"


def stream(
    fitted: Fitted, read: Callable[[], Iterable[pd.DataFrame]], rows: int, rules: Rules | None
) -> Audit:
    """`read` gives the batches. It is called again only if a column of one seems wrong throughout."""
    batch_check = next(check for check in fitted.checks if isinstance(check, Batch))
    checks = [check for check in fitted.checks if check.row_by_row and check is not batch_check]
    schema, tally, start = replace(fitted.schema, subject=None), None, 0
    evidence: list[Evidence] = []
    kept: list[pd.DataFrame] = []
    positions: list[np.ndarray] = []

    @cache
    def whole_tally() -> Tally:
        return reduce(add, (batch_check.tally(schema.apply(frame)) for frame in read()))

    with progress_bar("Checking", rows) as bar:
        for frame in read() if rows else [pd.DataFrame(columns=schema.names)]:
            table = schema.apply(frame)
            own = batch_check.tally(table)
            tally = own if tally is None else tally + own
            wrong = _throughout(batch_check, own, table) and _throughout(batch_check, whole_tally(), table)
            examination = Examination(checks, _without(table, wrong), new=True)
            found = rules.join(table, examination.evidence) if rules else examination.evidence
            step = 1 + rows // BACKGROUND
            keep = np.union1d(
                [each.row for each in found], np.arange(-start % step, table.rows, step)
            ).astype(int)
            offset = sum(map(len, positions))
            evidence += [
                replace(each, row=offset + int(keep.searchsorted(each.row or 0)), peers=()) for each in found
            ]
            kept.append(frame.iloc[keep])
            positions.append(start + keep)
            start += table.rows
            bar.update(table.rows)
    assert tally is not None
    table = fitted.schema.apply(pd.concat(kept, ignore_index=True))
    unchecked = {
        check.looks_for: WHOLE_TABLE
        for check in fitted.checks
        if not (check.row_by_row or check is batch_check)
    }
    if table.subject is not None:
        unchecked["a value beside its patient's other visits"] = WHOLE_TABLE
    checked = [rules.looks_for] if rules else []
    checked += [*(check.looks_for for check in examination.checks), batch_check.looks_for]
    problems = gather(table, weigh([*evidence, *batch_check.judge(tally, table)]))
    return Audit(
        table,
        problems,
        checked,
        examination.unchecked | unchecked,
        True,
        None,
        np.concatenate(positions),
        start,
    )


def _throughout(check: Batch, tally: Tally, table: Table) -> set[int | None]:
    """The columns whose verdict, such as another unit, stands for all their cells."""
    return {each.column for each in check.judge(tally, table) if len(each.peers) == table.rows > 0}


def _without(table: Table, places: set[int | None]) -> Table:
    """A finding for every cell of a column would fill the memory, only to be dropped."""
    columns = [
        replace(each, values=np.full(table.rows, np.nan), misfits={}, absent=True)
        if place in places
        else each
        for place, each in enumerate(table.columns)
    ]
    return replace(table, columns=columns)
