"""What the win counts rest on: the seed, and the size of the subspaces."""

from collections.abc import Iterable, Iterator
from itertools import permutations

import numpy as np
import pandas as pd

from whyodd.aspects.quality import quality_term
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.tables import is_winner, wins_against
from whyodd.study.report import paper
from whyodd.study.report.stored import wide
from whyodd.table.features import Features

QUERY = ["dataset", "row"]
DRAWS = 1000
DECIMALS = 9  # of a stored quality
RELATIONS = {"larger": 1, "equal": 0, "smaller": -1}

Terms = dict[tuple[str, int], np.ndarray]


def each_seed(runs: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """All methods' answers at each seed. A method that runs once keeps its answers."""
    once = runs.groupby("method").seed.transform("nunique") == 1
    seeds = sorted(runs.seed.unique())
    for seed in seeds:
        aspects = runs[once | (runs.seed == seed)]
        # Or else the time limit cut this seed short.
        if aspects.quality.count() == runs.quality[runs.seed == seeds[0]].count():
            yield aspects.assign(seed=seed)


def wins_by_seed(runs: pd.DataFrame) -> pd.DataFrame:
    """The wins at each seed, for the same queries. `common` leaves out the datasets that the paper did not finish."""
    marked = pd.concat(aspects.assign(wins=is_winner(aspects)) for aspects in each_seed(runs))
    common = ~marked.dataset.isin(paper.UNFINISHED_DATASETS)
    marked = marked.assign(queries=marked.quality.notna())
    marked = marked.assign(common_wins=marked.wins & common, common_queries=marked.queries & common)
    counts = ["wins", "queries", "common_wins", "common_queries"]
    return marked.groupby(["seed", "method"], sort=False)[counts].sum().reset_index()


def wins_at_equal_size(runs: pd.DataFrame, terms: Terms) -> pd.DataFrame:
    """The controlled comparison. A search enters its best subspace of each size, and an explainer its one answer."""
    offered = runs.by_size.astype("string").fillna(runs.positions.astype("string"))
    entries = pd.concat(each_seed(runs.assign(positions=offered.str.split("|"))))
    entries = entries.explode("positions").dropna(subset="positions").reset_index(drop=True)
    subspaces = [list(map(int, positions.split())) for positions in entries.positions]
    queries = zip(entries.dataset, entries.row, strict=True)
    entries["size"] = list(map(len, subspaces))
    entries["quality"] = [
        _quality(np.nan_to_num(terms[query][own])) for query, own in zip(queries, subspaces, strict=True)
    ]
    lines = []
    for size, sized in entries.groupby("size"):
        methods = [method for method in runs.method.unique() if (sized.method == method).any()]
        for seed, contest in sized.groupby("seed") if len(methods) > 1 else ():
            won = is_winner(contest)
            for method in methods:
                own = contest.method == method
                lines.append(
                    (size, seed, method, won[own].sum(), own.sum(), round(contest.quality[own].mean(), 4))
                )
    return pd.DataFrame(lines, columns=["size", "seed", "method", "wins", "queries", "mean_quality"])


def entered_all(by_seed: pd.DataFrame) -> pd.Series:
    """Per method, whether it has a subspace for every query. If not, its wins do not compare."""
    return by_seed.groupby("method").queries.min() == by_seed.queries.max()


def mean_and_range(counts: pd.Series, total: int | None = None) -> str:
    """Counts over seeds, such as "114 of 160 (108 to 119)"."""
    spread = f" ({counts.min()} to {counts.max()})" if counts.nunique() > 1 else ""
    return f"{counts.mean():.0f}{'' if total is None else f' of {total}'}{spread}"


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
    """Per query, what each feature takes off the quality, or NaN if a search cannot use it."""
    terms = {}
    for dataset in datasets:
        features = Features.from_frame(dataset.features)
        varying = features.varying
        for row in aspects.row[aspects.dataset == dataset.name].unique():
            record = features.values[row]
            usable = np.flatnonzero(varying & ~np.isnan(record)).tolist()
            terms[dataset.name, row] = np.full(len(record), np.nan)
            terms[dataset.name, row][usable] = [quality_term(features, record, place) for place in usable]
    return terms


def baselines(aspects: pd.DataFrame, terms: Terms, max_size: int, seed: int) -> pd.DataFrame:
    """Each method, then two lines with no wins: `random`, any `max_size` features, and `optimum`, the best ones.

    `random_wins` is what random features would win on average in the method's place, and `equal_wins` what
    the method wins among the `equal_queries` for which all methods chose the same size.
    """
    quality, size, won = (wide(aspects, QUERY, "method", column) for column in ("quality", "size", "wins"))
    generator = np.random.default_rng(seed)
    ordered = [-np.sort(-own[~np.isnan(own)]) for own in map(terms.__getitem__, quality.index)]
    drawn = np.array([_random_qualities(own, max_size, generator) for own in ordered])
    optimum = np.array([_quality(own[:max_size]) for own in ordered])
    equal = size.notna().all(axis=1) & (size.nunique(axis=1) == 1)
    lines = []
    for method in quality:
        finished = quality[method].notna().to_numpy()
        to_beat = quality.drop(columns=method).min(axis=1).fillna(np.inf).to_numpy()
        ties = aspects.ties[aspects.method == method].dropna()
        lines.append(
            {
                "method": method,
                "queries": finished.sum(),
                "mean_size": size[method].mean(),
                "mean_quality": quality[method].mean(),
                "at_optimum": wins_against(quality[method], optimum).sum(),
                "wins": won[method].sum(),
                "random_wins": wins_against(drawn, to_beat[:, None]).mean(axis=1)[finished].sum().round(1),
                "equal_wins": won[method][equal].sum(),
                "equal_queries": equal.sum(),
                "tied_answers": (ties > 1).sum() if len(ties) else None,
            }
        )
    full = {"queries": len(ordered), "mean_size": np.mean([len(own[:max_size]) for own in ordered])}
    lines.append({"method": "random", **full, "mean_quality": drawn.mean()})
    lines.append({"method": "optimum", **full, "mean_quality": optimum.mean()})
    counts = dict.fromkeys(["at_optimum", "wins", "equal_wins", "equal_queries", "tied_answers"], "Int64")
    return pd.DataFrame(lines).astype(counts).round(4)


def split_baselines(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The methods' lines and the two baselines', by name. A method may itself be called random."""
    named = table.set_index("method")
    return named[named.wins.notna()], named[named.wins.isna()]


def _quality(terms: np.ndarray) -> np.ndarray:
    return np.round(1 - terms.sum(axis=-1), DECIMALS)


def _random_qualities(terms: np.ndarray, size: int, generator: np.random.Generator) -> np.ndarray:
    return _quality(generator.permuted(np.tile(terms, (DRAWS, 1)), axis=1)[:, :size])
