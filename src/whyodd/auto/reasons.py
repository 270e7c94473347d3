"""From one row's scores in many subspaces to a few minimal, separate reasons."""

from dataclasses import dataclass

import numpy as np

MAX_REASONS = 3
ENOUGH = 0.75  # a part that scores this share of the whole makes the rest idle
ALIKE = 0.7  # columns that correlate this much tell one story

Scores = dict[tuple[int, ...], float]


@dataclass(frozen=True)
class Chooser:
    odd: float  # the score that a clean table of this size rarely reaches
    extreme: float  # the score at which one value needs no context
    correlation: np.ndarray

    def simplify(self, subspace: tuple[int, ...], scores: Scores) -> tuple[int, ...]:
        """The smallest part of a subspace that says about as much as the whole."""
        enough = ENOUGH * scores[subspace]
        parts = [
            part
            for part, score in scores.items()
            if set(part) <= set(subspace)
            and score >= (min(enough, self.extreme) if len(part) == 1 else enough)
        ]
        return min(parts, key=lambda part: (len(part), -scores[part]))

    def choose(self, scores: Scores) -> Scores:
        """The reasons, each with the score of the subspace that it came from. `scores` has the best first."""
        reasons: Scores = {}
        used: list[int] = []
        for subspace, score in scores.items():
            if reasons and (score < self.odd or len(reasons) == MAX_REASONS):
                break
            if not set(subspace).isdisjoint(used):
                continue
            reason = self.simplify(subspace, scores)
            if not (np.abs(self.correlation[np.ix_(reason, used)]) > ALIKE).any(axis=1).all():
                reasons[reason] = score
                used += reason
        return reasons
