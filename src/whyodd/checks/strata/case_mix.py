"""Whether a group's level differs because its patients or tests do, and not the measuring."""

import numpy as np
import pandas as pd

from whyodd.checks.quantiles import deviation_of, present, ranked
from whyodd.checks.strata.gauges import LEAST_VALUES, Trait
from whyodd.table.typed import Role, Table

FOLLOWERS = (0.2, 0.8)  # correlations of columns that go with another but are not computed from it


def others_follow(table: Table, place: int, our_rows: np.ndarray, their_rows: np.ndarray) -> bool:
    """Whether related measurements have moved at least half as far as their correlations predict."""
    places = [place, *(other for other in table.having(Role.MEASUREMENT) if other not in (place, table.time))]
    shifts, scores = np.zeros(len(places)), np.zeros((len(places), len(their_rows)))
    for at, values in enumerate(table.columns[other].values for other in places):
        ours, theirs = (np.sort(present(values[rows])) for rows in (our_rows, their_rows))
        if min(len(ours), len(theirs)) >= LEAST_VALUES and (deviation := deviation_of(theirs)):
            (usual,) = ranked(theirs, 0.5)
            shifts[at] = (ranked(ours, 0.5)[0] - usual) / deviation
            scores[at] = np.nan_to_num(np.clip((values[their_rows] - usual) / deviation, -2, 2))
    scores -= scores.mean(axis=1, keepdims=True)
    scores /= np.maximum(np.linalg.norm(scores, axis=1, keepdims=True), 1e-12)
    correlations = scores @ scores[0]
    related = (abs(correlations) > FOLLOWERS[0]) & (abs(correlations) < FOLLOWERS[1])
    predicted = related * correlations * shifts[0]
    # A prediction within the natural differences could not be told from no move at all.
    return bool(predicted @ shifts > predicted @ predicted / 2 > 2 * Trait.LEVEL.value**2)


def kinds_explain(table: Table, place: int, our_rows: np.ndarray, their_rows: np.ndarray) -> bool:
    """Whether half of the shift goes when each row is compared with the others of its category."""
    ours, theirs = (pd.Series(table.columns[place].values[rows]) for rows in (our_rows, their_rows))
    shift = abs(ours.median() - theirs.median())
    for column in (table.columns[other] for other in table.having(Role.CATEGORY)):
        usual = theirs.groupby(column.values[their_rows]).median()
        rest = present(ours.to_numpy() - usual.reindex(column.values[our_rows]).to_numpy())
        if 2 * len(rest) > ours.count() and abs(np.median(rest)) < shift / 2:
            return True
    return False
