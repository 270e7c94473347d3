"""Accuracy of the method auto on patterns that were written after it was designed. Do not tune on them.

Also its false alarms on clean tables, the kinds that it is known to find hardest included.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from whyodd.model.explainer import Explainer
from whyodd.study.recovery.families import DISCRETE, PLAIN, SKEWED, Family, generate
from whyodd.study.recovery.matches import jaccard
from whyodd.study.recovery.peers import features_of
from whyodd.study.replication.metrics import auc
from whyodd.table.features import Features

SHAPES = [(500, 12), (1000, 40), (3000, 25)]
SEEDS = [9005, 9006]


def frame(random: Generator, rows: int, odd: int) -> np.ndarray:
    """The outline of a square."""
    x = random.uniform(-1, 1, (rows, 2))
    x[odd:] /= np.abs(x[odd:]).max(axis=1, keepdims=True)
    x[:odd] *= 0.5
    return x + 0.04 * random.normal(size=x.shape)


def seasons(random: Generator, rows: int, odd: int) -> np.ndarray:
    day = random.integers(365, size=rows)
    day[:odd] = random.integers(160, 205, odd)
    level = np.cos(2 * np.pi * day / 365) * np.where(np.arange(rows) < odd, -0.7, 1)
    return np.c_[day, level + 0.2 * random.normal(size=rows)]


def cone(random: Generator, rows: int, odd: int) -> np.ndarray:
    x = random.normal(size=(rows, 2))
    x[:odd] = random.uniform(-0.4, 0.4, (odd, 2))
    length = np.hypot(*x.T)
    length[:odd] = random.uniform(1.5, 2, odd)
    return np.c_[x, length + 0.05 * random.normal(size=rows)]


def clearance(random: Generator, rows: int, odd: int) -> np.ndarray:
    """Cockcroft and Gault's estimate, halved in the broken rows."""
    age, weight = random.uniform(20, 85, rows), random.normal(75, 12, rows)
    creatinine = random.lognormal(0, 0.25, rows)
    creatinine[:odd] = random.uniform(0.7, 0.9, odd)
    estimate = (140 - age) * weight / (72 * creatinine) / np.where(np.arange(rows) < odd, 2, 1)
    return np.c_[age.round(), weight.round(), creatinine.round(2), estimate.round()]


def anion_gap(random: Generator, rows: int, odd: int) -> np.ndarray:
    chloride, bicarbonate = random.normal(102, 5, rows), random.normal(24, 4, rows)
    gap = random.normal(12, 1.2, rows)
    gap[:odd] += np.where(chloride[:odd] + bicarbonate[:odd] > 126, -9, 9)
    return np.c_[chloride, bicarbonate, chloride + bicarbonate + gap].round()


def staircase(random: Generator, rows: int, odd: int) -> np.ndarray:
    x = random.uniform(0, 5, rows)
    return np.c_[x, (np.floor(x) + 2 * (np.arange(rows) < odd)) % 5]


def either(random: Generator, rows: int, odd: int) -> np.ndarray:
    """A flag says whether exactly one of two values is high."""
    x = random.lognormal(0, 0.5, (rows, 2))
    x[:odd] = random.choice([0.55, 1.8], (odd, 2)) * random.uniform(0.9, 1.1, (odd, 2))
    return np.c_[x, (x[:, 0] > 1) ^ (x[:, 1] > 1) ^ (np.arange(rows) < odd)]


def no_more_than(random: Generator, rows: int, odd: int) -> np.ndarray:
    """Days in intensive care are among the days in hospital."""
    stay = 1 + random.negative_binomial(2, 0.25, rows)
    intensive = random.binomial(stay, random.beta(1, 2, rows))
    stay[:odd], intensive[:odd] = random.integers(1, 3, odd), random.integers(6, 9, odd)
    return np.c_[stay, intensive]


def swapped(random: Generator, rows: int, odd: int) -> np.ndarray:
    x = random.normal(size=(rows, 1)) + (0, 1.5) + 0.25 * random.normal(size=(rows, 2))
    x[:odd] = random.normal((1.5, 0), 0.2, (odd, 2))
    return x


def negative(random: Generator, rows: int, odd: int) -> np.ndarray:
    amount = random.gamma(2, 150, rows)
    amount[:odd] = -random.uniform(200, 600, odd)
    return amount.round(2)[:, None]


PATTERNS = [frame, seasons, cone, clearance, anion_gap, staircase, either, no_more_than, swapped, negative]


def clusters(random: Generator, shape: tuple[int, int]) -> np.ndarray:
    return random.normal(0, 3, (4, shape[1]))[random.integers(4, size=shape[0])] + random.normal(size=shape)


CLEAN: dict[str, Callable[[Generator, tuple[int, int]], np.ndarray]] = {
    "log-normal": lambda random, shape: random.lognormal(size=shape),
    "correlated": lambda random, shape: random.normal(size=shape) + 2 * random.normal(size=(shape[0], 1)),
    "Student's t with 4 degrees of freedom": lambda random, shape: random.standard_t(4, shape),
    "overlapping clusters": clusters,
    "overlapping clusters, rounded": lambda random, shape: np.rint(clusters(random, shape) / 1.5),
}


def measure() -> Iterator[tuple[str, str]]:
    results = {}
    for pattern in PATTERNS:
        lines = []
        for (rows, columns), seed in ((shape, seed) for shape in SHAPES for seed in SEEDS):
            table = generate(Family([pattern], PLAIN + SKEWED + DISCRETE, columns), seed, rows)
            explainer = Explainer(features_of(table).table())
            area = auc(table.is_anomaly, explainer.detect("subspace"))
            for found in explainer.explain(table.queries):
                overlap = jaccard(found.statements[0].subspace, *table.truth[found.row])
                lines.append((overlap, not found.ordinary, area))
        results[pattern.__name__] = np.mean(lines, axis=0)
    results["mean"] = np.mean(list(results.values()), axis=0)
    for name, figures in results.items():
        yield name, "Jaccard {:.3f}, called odd {:.2f}, AUC {:.3f}".format(*figures)
    for name, draw in CLEAN.items():
        counts = []
        for seed in SEEDS:
            values = draw(np.random.default_rng(seed), (1000, 10))
            explainer = Explainer(Features(values, tuple(range(10)), {}).table())
            counts.append(sum(not each.ordinary for each in explainer.explain(explainer.top_rows(100))))
        yield f"odd rows in a clean 1,000 × 10 table: {name}", f"{np.mean(counts):.1f}"
