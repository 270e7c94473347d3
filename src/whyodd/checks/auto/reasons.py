"""From one row's scores in many subspaces to a few minimal, separate reasons."""

from dataclasses import dataclass

import numpy as np

from whyodd.checks.auto.candidates import RESAMPLES, Candidates, Subspace
from whyodd.checks.auto.columns import Block

MAX_REASONS = 3
ENOUGH = 0.75  # a part that scores this share of the whole makes the rest idle
ALIKE = 0.7  # columns that correlate this much tell one story
RIVALS = 4

Scores = dict[Subspace, float]  # the best first


@dataclass(frozen=True)
class Chooser:
    candidates: Candidates
    extreme: float  # the score at which one value needs no context
    inner: frozenset[int] = frozenset()  # columns in which the row lies between others, and so is not extreme

    def simplify(self, subspace: Subspace, scores: Scores) -> Subspace:
        """The smallest part of a subspace that says about as much as the whole."""
        enough, whole = ENOUGH * scores[subspace], set(subspace)
        parts = [
            part
            for part, score in scores.items()
            if whole.issuperset(part)
            and (score >= enough or (len(part) == 1 and score >= self.extreme and part[0] not in self.inner))
        ]
        return min(parts, key=lambda part: (len(part), -scores[part]))

    def choose(self, scores: Scores, bar: float) -> Scores:
        """The best reason and any others above the bar, each with the score of the subspace it came from."""
        reasons: Scores = {}
        used: list[int] = []
        for subspace, score in scores.items():
            if reasons and (score < bar or len(reasons) == MAX_REASONS):
                break
            if set(subspace).isdisjoint(used):
                reason = self.simplify(subspace, scores)
                alike = np.abs(self.candidates.correlation[np.ix_(reason, used)]) > ALIKE
                if not alike.any(axis=1).all():
                    reasons[reason] = score
                    used += reason
        return reasons

    def stability(self, reason: Subspace, scores: Scores, reasons: Scores, row: Block) -> float:
        """The share of resamples in which the reason is picked again from among its closest rivals."""
        taken = {column for other in reasons if other != reason for column in other}
        close = [
            each for each, score in scores.items() if score >= scores[reason] / 2 and taken.isdisjoint(each)
        ]
        contest = dict.fromkeys([*close[:RIVALS], reason])
        if len(contest) == 1:
            return 1.0
        wins = 0
        for sample in range(1, RESAMPLES + 1):
            again = {each: self.candidates.score(each, row, sample)[0] for each in contest}
            wins += self.simplify(max(again, key=again.__getitem__), again) == reason
        return wins / RESAMPLES
