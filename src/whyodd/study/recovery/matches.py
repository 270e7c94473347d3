"""One method's answers on planted tables, beside the right ones."""

import time
from collections.abc import Callable, Sequence

import pandas as pd

from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.planted import Planted

Explain = Callable[[Planted], list[tuple[int, ...]]]  # a subspace for each of the table's queries


def jaccard(found: Sequence[int], planted: Sequence[int]) -> float:
    return len({*found} & {*planted}) / len({*found} | {*planted})


def answer(explain: Explain, tables: Sequence[Planted], name: str, method: str) -> pd.DataFrame:
    """A line per query. The CPU time of a table, fitting included, is spread over its queries."""
    explain(generate(FAMILIES["interaction"], seed=0, rows=50, odd=1))  # loads the compiled code
    lines = []
    for number, table in enumerate(tables):
        start = time.process_time()
        subspaces = explain(table)
        seconds = (time.process_time() - start) / len(subspaces)
        for row, found in zip(table.queries, subspaces, strict=True):
            (planted,) = table.truth[row]
            lines.append(
                {
                    "dataset": name,
                    "features": table.values.shape[1],
                    "method": method,
                    "table": number,
                    "row": row,
                    "planted": " ".join(map(str, planted)),
                    "found": " ".join(map(str, found)),
                    "jaccard": jaccard(found, planted),
                    "cpu_seconds": seconds,
                }
            )
    return pd.DataFrame(lines)


def summarise(answers: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Accuracy, which is reproducible, and CPU time, per dataset and method."""
    groups = answers.assign(exact=answers.jaccard == 1).groupby(["dataset", "features", "method"], sort=False)
    accuracy = groups.agg(queries=("row", "size"), jaccard=("jaccard", "mean"), exact=("exact", "mean"))
    runtime = groups.agg(cpu_seconds=("cpu_seconds", "sum"), cpu_seconds_per_query=("cpu_seconds", "mean"))
    return accuracy.round(4).reset_index(), runtime.round(4).reset_index()
