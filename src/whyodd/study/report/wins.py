"""What the win counts rest on: the seed, and the size of the subspaces."""

from collections.abc import Iterable
from itertools import permutations

import numpy as np
import pandas as pd

from whyodd.aspects.methods import METHODS
from whyodd.aspects.quality import quality_term
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.tables import wins_table
from whyodd.study.report.stored import wide
from whyodd.table.features import Features

QUERY = ["dataset", "row"]
DRAWS = 1000
ROUNDING = 1e-8  # qualities are stored with nine decimals
RELATIONS = {"larger": 1, "equal": 0, "smaller": -1}

Terms = dict[tuple[str, int], np.ndarray]


def wins_by_seed(runs: pd.DataFrame) -> pd.DataFrame:
    """The wins at each seed, for the same queries. A method that runs once keeps its answers."""
    repeated = runs.method.map(lambda name: METHODS[name].repeated)
    runs_at = dict(list(runs[repeated].groupby("seed")))
    first = runs[runs.seed == runs.seed.min()]
    tables = [wins_table(first).assign(seed=runs.seed.min())]
    for seed, run in list(runs_at.items())[1:]:
        aspects = pd.concat([runs[~repeated], run])
        if aspects.quality.count() == first.quality.count():  # or else the time limit cut this seed short
            tables.append(wins_table(aspects).assign(seed=seed))
    return pd.concat(tables)[["seed", "method", "wins", "queries"]]


def head_to_head(aspects: pd.DataFrame) -> pd.DataFrame:
    """Each method against each rival, split by whether its subspace is larger, equal in size or smaller."""
    quality, size = (wide(aspects, QUERY, "method", column) for column in ("quality", "size"))
    lines = []
    for method, rival in permutations(quality, 2):
        for relation, sign in RELATIONS.items():
            gaps = (quality[method] - quality[rival])[np.sign(size[method] - size[rival]) == sign]
            lines.append((method, rival, relation, (gaps < 0).sum(), (gaps == 0).sum(), (gaps > 0).sum()))
    return pd.DataFrame(lines, columns=["method", "rival", "its_size", "better", "tied", "worse"])


def query_terms(datasets: Iterable[Dataset], aspects: pd.DataFrame) -> Terms:
    """Per query, the quality's term for each feature that a search could use, largest first."""
    terms = {}
    for dataset in datasets:
        features = Features.from_frame(dataset.features)
        varying = features.varying
        for row in aspects.row[aspects.dataset == dataset.name].unique():
            record = features.values[row]
            usable = np.flatnonzero(varying & ~np.isnan(record)).tolist()
            terms[dataset.name, row] = -np.sort([-quality_term(features, record, place) for place in usable])
    return terms


def baselines(aspects: pd.DataFrame, terms: Terms, max_size: int, seed: int) -> pd.DataFrame:
    """Each method beside `random`, any `max_size` features, and `optimum`, those with the largest terms.

    `random_wins` is what random features would win on average in the method's place, and `equal_wins` what
    the method wins among the `equal_queries` for which all methods chose the same size.
    """
    quality, size = (wide(aspects, QUERY, "method", column) for column in ("quality", "size"))
    generator = np.random.default_rng(seed)
    ordered = [terms[query] for query in quality.index]
    drawn = np.array([_random_qualities(own, max_size, generator) for own in ordered])
    optimum = pd.Series([1 - own[:max_size].sum() for own in ordered], quality.index)
    wins = quality.eq(quality.min(axis=1), axis=0)
    equal = size.notna().all(axis=1) & (size.nunique(axis=1) == 1)
    lines = []
    for method in quality:
        finished = quality[method].notna().to_numpy()
        to_beat = quality.drop(columns=method).min(axis=1).fillna(np.inf).to_numpy()
        lines.append(
            {
                "method": method,
                "queries": finished.sum(),
                "mean_size": size[method].mean(),
                "mean_quality": quality[method].mean(),
                "at_optimum": (quality[method] <= optimum + ROUNDING).sum(),
                "wins": wins[method].sum(),
                "random_wins": (drawn <= to_beat[:, None] + ROUNDING).mean(axis=1)[finished].sum().round(1),
                "equal_wins": wins[method][equal].sum(),
                "equal_queries": equal.sum(),
            }
        )
    full = {"queries": len(ordered), "mean_size": np.mean([len(own[:max_size]) for own in ordered])}
    lines.append({"method": "random", **full, "mean_quality": drawn.mean()})
    lines.append({"method": "optimum", **full, "mean_quality": optimum.mean()})
    counts = dict.fromkeys(["at_optimum", "wins", "equal_wins", "equal_queries"], "Int64")
    return pd.DataFrame(lines).astype(counts).round(4)


def _random_qualities(terms: np.ndarray, size: int, generator: np.random.Generator) -> np.ndarray:
    return 1 - generator.permuted(np.tile(terms, (DRAWS, 1)), axis=1)[:, :size].sum(axis=1)
