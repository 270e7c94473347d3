"""One method's answers on tables with known reasons, beside the right ones."""

import time
from collections.abc import Callable, Sequence

import pandas as pd

from whyodd.study.recovery.catalogue import TITLES, collection_of
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.planted import Planted

Explain = Callable[[Planted], list[tuple[int, ...]]]  # a subspace for each of the table's queries


def jaccard(found: Sequence[int], planted: Sequence[int]) -> float:
    return len({*found} & {*planted}) / len({*found} | {*planted})


def load_kernels(explain: Explain) -> None:
    """Loading the compiled code is not the method's time."""
    explain(generate(FAMILIES["interaction"], seed=0, rows=50, odd=1))


def answer(explain: Explain, tables: Sequence[Planted], name: str, method: str) -> pd.DataFrame:
    """A line per query and source of truth. The CPU time of a table, fitting included, is spread over its lines."""
    lines = []
    for number, table in enumerate(tables):
        start = time.process_time()
        subspaces = explain(table)
        seconds, truths = time.process_time() - start, table.given or {"": table.truth}
        for source, truth in truths.items():
            for row, found in zip(table.queries, subspaces, strict=True):
                match, planted = max((jaccard(found, right), right) for right in truth[row])
                lines.append(
                    {
                        "dataset": name,
                        "features": table.values.shape[1],
                        "method": method,
                        "table": number,
                        "row": row,
                        "truth": source,
                        "planted": " ".join(map(str, planted)),
                        "found": " ".join(map(str, found)),
                        "jaccard": match,
                        "cpu_seconds": seconds / len(subspaces) / len(truths),
                    }
                )
    return pd.DataFrame(lines)


def summarise(answers: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Accuracy, which is reproducible, and CPU time, per dataset and method."""
    keys = ["dataset", "features", "method"]
    queries = (
        answers.assign(exact=answers.jaccard == 1)
        .groupby([*keys, "table", "row"], sort=False)
        .agg(jaccard=("jaccard", "mean"), exact=("exact", "mean"), cpu_seconds=("cpu_seconds", "sum"))
        .groupby(keys, sort=False)
    )
    accuracy = queries.agg(queries=("exact", "size"), jaccard=("jaccard", "mean"), exact=("exact", "mean"))
    runtime = queries.agg(cpu_seconds=("cpu_seconds", "sum"), cpu_seconds_per_query=("cpu_seconds", "mean"))
    return accuracy.round(4).reset_index(), runtime.round(4).reset_index()


def overview(answers: pd.DataFrame) -> pd.DataFrame:
    """The mean Jaccard index per method and collection, each set counting once, and per source of truth."""
    collection = answers.dataset.map(collection_of)
    column = collection.map(TITLES).where(collection != "own", answers.dataset)
    by_source = answers.assign(column=answers.truth + " as truth")[answers.truth != ""]
    lines = pd.concat([answers.assign(column=column), by_source])
    per_set = lines.groupby(["method", "column", "dataset"], sort=False).jaccard.mean().reset_index()
    table = per_set.pivot_table("jaccard", "method", "column", sort=False)
    return table.round(3).rename_axis(columns=None).reset_index()
