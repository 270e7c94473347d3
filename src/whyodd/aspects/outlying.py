"""Outlying aspects by the papers' methods: join a scorer and a search, within stated limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from math import ceil, comb

import numpy as np

from whyodd._base.errors import InputError
from whyodd._base.parallel import blocks
from whyodd.aspects.combinations import NONE, SHARED_SIZE
from whyodd.aspects.methods import METHODS, Method, method_of
from whyodd.aspects.published import SEARCH
from whyodd.aspects.scaling import Scaled, scale
from whyodd.aspects.searches import TIE, Level, Search, best_by_size, best_of, run_together
from whyodd.aspects.searches.beam import beam, is_last_step, level_sizes
from whyodd.aspects.searches.oaminer import minimal, oaminer
from whyodd.table.features import Features

MAX_SUBSPACES = 4_000_000  # held at once, so also the most for one query
MAX_QUADRATIC_ROWS = 100_000
MAX_QUADRATIC_TERMS = 5e14  # rows² × subspaces, more than an hour on one core
INSTEAD = "Use method auto"


@dataclass(frozen=True)
class Aspect:
    """Subspaces hold feature positions. A row with no usable feature has an empty one and a NaN score."""

    subspace: tuple[int, ...]
    score: float
    ties: int | None  # subspaces that share the best score, this one included; None if there is no score
    trivial: tuple[int, ...] = ()  # features that were set aside
    alternatives: tuple[tuple[int, ...], ...] = ()  # OAMiner's other minimal subspaces
    by_size: tuple[
        tuple[int, ...], ...
    ] = ()  # on request, the best that was scored of each size, smallest first


def find_aspects(
    features: Features,
    rows: Sequence[int],
    methods: Sequence[str | Method],
    *,
    max_size: int = SEARCH["max_size"],
    width: int = SEARCH["width"],
    trivial_share: float = SEARCH["trivial_share"],
    seed: int = 0,
    by_size: bool = False,
) -> dict[str, list[Aspect]]:
    """Each row's best subspace per method. The methods share one scorer and its settings."""
    chosen = [method_of(method) for method in methods]
    if chosen[0].search is None:
        return {method.name: _explained_whole(method, features, rows, seed) for method in chosen}
    varying = features.varying
    max_size = min(max_size, int(varying.sum()))
    per_query = sum(
        _search_size(method, len(features.values), int(varying.sum()), max_size, width) for method in chosen
    )
    scaled = scale(features)
    score = chosen[0].scoring(scaled.matrix, seed)
    measures = np.array([method.measure for method in chosen])
    signs = np.array([-1 if method.higher_is_outlying else 1 for method in chosen])
    best_ranks = chosen[0].best_ranks if len(chosen) == 1 and not by_size else None

    def search_batch(queries: np.ndarray) -> list[Aspect]:
        """One aspect per query and method, the method varying fastest."""
        best = np.full(len(queries) * len(chosen), np.inf)

        def score_requests(owners: np.ndarray, subspaces: np.ndarray) -> np.ndarray:
            query, method = np.divmod(owners, len(chosen))
            # Where no beam is to be chosen, only the best scores need be exact.
            if best_ranks and (chosen[0].search == "oaminer" or is_last_step(owners, subspaces, max_size)):
                scores = best_ranks(scaled.matrix, queries[query], subspaces, best[owners])
            else:
                scores = (
                    score(queries[query], subspaces)[measures[method], np.arange(len(owners))] * signs[method]
                )
            np.minimum.at(best, owners, scores)
            return scores

        usable = [columns[(columns >= 0) & varying] for columns in map(scaled.columns_of, queries)]
        trivial = _trivial_columns(scaled.matrix, queries, usable, trivial_share)
        jobs = [(method, *columns) for columns in zip(usable, trivial, strict=True) for method in chosen]
        searches = [_start(*job, max_size, width) for job in jobs]
        return [
            _aspect(method, levels, aside, scaled, by_size)
            for (method, _, aside), levels in zip(jobs, run_together(searches, score_requests), strict=True)
        ]

    batches = blocks(len(rows), max(MAX_SUBSPACES // max(per_query, 1), 1))
    found = [aspect for batch in batches for aspect in search_batch(np.array(rows[batch], np.int64))]
    return {method.name: found[place :: len(chosen)] for place, method in enumerate(chosen)}


def _explained_whole(method: Method, features: Features, rows: Sequence[int], seed: int) -> list[Aspect]:
    """A user's explainer gives subspaces alone. Features that the row misses are no part of its reason."""
    scaled, aspects = scale(features), []
    for row, columns in zip(rows, method.plugin.explain(scaled.matrix, rows, seed), strict=True):
        known = {each for each in scaled.features_of(columns) if not np.isnan(features.values[row, each])}
        aspects.append(Aspect(tuple(sorted(known)), np.nan, None))
    return aspects


def score_aspects(
    features: Features,
    rows: Sequence[int],
    subspaces: Sequence[Sequence[int]],
    name: str | Method,
    seed: int = 0,
) -> np.ndarray:
    """Scores (rows, subspaces) in the method's own units; NaN where the row misses a feature of the subspace."""
    method = method_of(name)
    if method.search is None:
        raise InputError(f"{method.title} is an explainer, and so gives no scores.")
    _check_quadratic(method, len(features.values), len(subspaces))
    scaled = scale(features)
    score = method.scoring(scaled.matrix, seed)
    queries = np.array(rows, np.int64)
    columns: np.ndarray = np.array([scaled.columns_of(row) for row in queries]).reshape(
        len(rows), len(features.names)
    )
    sizes = np.array([max(len(subspace), SHARED_SIZE) for subspace in subspaces])
    scores = np.full((len(rows), len(subspaces)), np.nan)
    for size in np.unique(sizes):
        places = np.flatnonzero(sizes == size)
        wanted = np.array(
            [([NONE] * size + sorted(each))[-size:] for each in compress(subspaces, sizes == size)]
        )
        query, place = np.nonzero(((columns >= 0)[:, wanted] | (wanted == NONE)).all(axis=2))
        if len(query):
            asked = np.where(wanted[place] == NONE, NONE, columns[query[:, None], wanted[place]])
            scores[query, places[place]] = score(queries[query], asked)[method.measure]
    return scores


def _search_size(method: Method, rows: int, features: int, max_size: int, width: int) -> int:
    exhaustive = [comb(features, size) for size in range(1, max_size + 1)]
    subspaces = sum(exhaustive if method.search == "oaminer" else level_sizes(features, max_size, width))
    if subspaces > MAX_SUBSPACES:
        raise InputError(
            f"{method.title} would search {subspaces:,} subspaces per row, and its limit is {MAX_SUBSPACES:,}. "
            f"{INSTEAD}, fewer features or a smaller maximum size."
        )
    _check_quadratic(method, rows, subspaces)
    return subspaces


def _check_quadratic(method: Method, rows: int, subspaces: int) -> None:
    limit = min(MAX_QUADRATIC_ROWS, int((MAX_QUADRATIC_TERMS / max(subspaces, 1)) ** 0.5))
    if method.quadratic and rows > limit:
        raise InputError(
            f"{method.title} compares every row with every other, and its limit for this search is {limit:,} rows; "
            f"the table has {rows:,}. {INSTEAD} or sinne."
        )


def _trivial_columns(
    matrix: np.ndarray, queries: np.ndarray, usable: list[np.ndarray], share: float
) -> list[np.ndarray]:
    """Per query, the columns on which it and its equals are all in the sparsest `share` of the rows."""
    counts = [len(columns) for columns in usable]
    if not share or not sum(counts):
        return [columns[:0] for columns in usable]
    rank = METHODS["density_rank"]
    _check_quadratic(rank, *matrix.shape)
    ranks = rank.score(matrix, np.repeat(queries, counts), np.concatenate(usable)[:, None], 0)[rank.measure]
    return [
        columns[own - 1 + (matrix == matrix[query]).sum(axis=0)[columns] <= ceil(share * len(matrix))]
        for query, columns, own in zip(queries, usable, np.split(ranks, np.cumsum(counts)[:-1]), strict=True)
    ]


def _start(method: Method, usable: np.ndarray, trivial: np.ndarray, max_size: int, width: int) -> Search:
    columns = np.setdiff1d(usable, trivial)
    if not len(columns):
        columns, max_size = trivial, 1
    return oaminer(columns, max_size) if method.search == "oaminer" else beam(columns, max_size, width)


def _aspect(
    method: Method, levels: list[Level], trivial: np.ndarray, scaled: Scaled, by_size: bool
) -> Aspect:
    if not levels:
        return Aspect((), np.nan, 0)
    tie = 0 if method.plugin else TIE  # a user's scores may be on any scale
    tied = best_of(levels, tie)
    subspaces, scores = tied[0]
    others = minimal(tied)[1:] if method.search == "oaminer" else []
    return Aspect(
        subspace=scaled.features_of(subspaces[0][subspaces[0] != NONE]),
        score=float(-scores[0] if method.higher_is_outlying else scores[0]),
        ties=sum(len(level[0]) for level in tied),
        trivial=scaled.features_of(trivial),
        alternatives=tuple(scaled.features_of(np.array(other)) for other in others),
        by_size=tuple(scaled.features_of(best) for best in best_by_size(levels, tie)) if by_size else (),
    )
