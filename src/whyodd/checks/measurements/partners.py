"""For each measurement, the few columns that may predict it, so that a wide table costs little more than its width."""

import numpy as np

from whyodd.checks.measurements.relations import INPUTS, choose, least_gain
from whyodd.checks.measurements.sample import Sample, unit_columns

CLOSEST = 3  # columns that are tried whatever the forward selection says, for a straight and for a U-shaped relation


def find_partners(sample: Sample, targets: dict[int, list[int]]) -> dict[int, set[int]]:
    """`targets` gives each measurement's axes to predict. All of the sample's axes may serve."""
    sources = np.array([axis["source"] for axis in sample.axes], int)
    scores, present = sample.standard(list(range(len(sources))))
    correlation, curved = (
        (scores.T @ scores).astype(float),
        (scores.T @ unit_columns(np.abs(scores), present)) ** 2,
    )
    least, chosen = least_gain(len(sample.rows), len(sources)), np.empty(INPUTS, np.int64)
    partners: dict[int, set[int]] = {source: set() for source in targets}
    for source, axes in targets.items():
        allowed = sources != source
        for axis in axes:
            picked = sources[chosen[: choose(correlation, axis, allowed, least, chosen)]].tolist()
            for strengths in (correlation[axis] ** 2 * allowed, curved[axis] * allowed):
                strong = np.flatnonzero(strengths > 2 * least)
                picked += sources[strong[np.argsort(-strengths[strong], kind="stable")[:CLOSEST]]].tolist()
            partners[source].update(picked)
            for other in partners.keys() & picked[:2]:  # the parts of a sum need each other
                partners[other].update({source, *picked[:CLOSEST]} - {other})
    return partners
