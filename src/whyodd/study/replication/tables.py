"""Combine the raw results of all datasets into the result tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from whyodd.study.replication.dataset import Dataset

WHOLE = dict.fromkeys(["size", "ties"], "Int64")
TEXT = dict.fromkeys(
    ["dataset", "subspace", "positions", "trivial", "alternatives", "by_size", "note"], "str"
)


def read_result(path: str | Path) -> pd.DataFrame:
    """Read a result table, in which a feature called NA is text and only an empty cell is missing."""
    return pd.read_csv(path, dtype=WHOLE | TEXT, keep_default_na=False, na_values="")


def gather(paths: Iterable[str]) -> pd.DataFrame:
    """Stack raw results, each of which lies in a folder named after its dataset."""
    tables = [read_result(path).assign(dataset=Path(path).parent.name) for path in paths]
    return pd.concat(tables, ignore_index=True).set_index("dataset").reset_index()


def in_order(table: pd.DataFrame, column: str, names: Sequence[str]) -> pd.DataFrame:
    """Within each dataset, in the order of the config, whichever jobs the lines came from."""
    places = {"dataset": table.dataset.factorize()[0], "name": pd.Index(names).get_indexer(table[column])}
    return table.iloc[pd.DataFrame(places).sort_values(["dataset", "name"]).index]


def datasets_table(datasets: Iterable[Dataset]) -> pd.DataFrame:
    rows = [
        (
            dataset.name,
            *dataset.features.shape,
            None if dataset.is_anomaly is None else dataset.is_anomaly.sum(),
        )
        for dataset in datasets
    ]
    return pd.DataFrame(rows, columns=["dataset", "rows", "features", "anomalies"]).astype(
        {"anomalies": "Int64"}
    )


def detection_table(raw: pd.DataFrame) -> pd.DataFrame:
    """Mean and standard deviation over seeds. A detector that ran out of time at any seed has neither."""
    table = raw.groupby(["dataset", "detector"], sort=False).agg(
        auc=("auc", "mean"),
        auc_sd=("auc", "std"),
        p_at_n=("p_at_n", "mean"),
        p_at_n_sd=("p_at_n", "std"),
        status=("status", "last"),
    )
    table.loc[table.status != "ok", ["auc", "auc_sd", "p_at_n", "p_at_n_sd"]] = float("nan")
    return table.round(6).reset_index()


def aspects_table(raw: pd.DataFrame, methods: Sequence[str]) -> pd.DataFrame:
    """The first seed's aspects, by dataset, query and method."""
    first = raw[raw.seed == raw.seed.min()].drop(columns="seed")
    query = first.groupby(["dataset", "row"], sort=False).ngroup()
    order = pd.DataFrame({"query": query, "method": first.method.map(list(methods).index)})
    table = first.loc[order.sort_values(["query", "method"]).index]
    return table.assign(wins=is_winner(table))


def wins_against(quality: Any, best_rival: Any) -> Any:
    """The rule for a win: no rival has a lower quality. So all methods that tie for the lowest win."""
    return quality <= best_rival


def is_winner(aspects: pd.DataFrame) -> pd.Series:
    return wins_against(aspects.quality, aspects.groupby(["dataset", "row"]).quality.transform("min"))


def wins_table(aspects: pd.DataFrame) -> pd.DataFrame:
    """`queries` counts those that the method finished."""
    marked = aspects.assign(wins=is_winner(aspects))
    return (
        marked.groupby("method", sort=False)
        .agg(wins=("wins", "sum"), queries=("quality", "count"))
        .reset_index()
    )


def runtime_table(raw: pd.DataFrame) -> pd.DataFrame:
    """Seconds per run, as the mean over seeds. One run of an explanation method serves all queries."""
    table = raw.groupby(["dataset", "method"], sort=False).agg(
        seconds=("seconds", "mean"),
        seconds_sd=("seconds", "std"),
        cpu_seconds=("cpu_seconds", "mean"),
        runs=("seconds", "size"),
        status=("status", "last"),
        note=("note", "last"),
    )
    return table.round(5).reset_index()
