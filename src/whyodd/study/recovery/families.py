"""Generated tables: ordinary columns, and groups of columns in which a few rows break the group's rule.

A pattern returns a group's columns with its first `odd` rows broken. Except in the patterns of one column,
each value of a broken row is ordinary on its own.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from whyodd.study.recovery.planted import Planted

Pattern = Callable[[Generator, int, int], np.ndarray]
ODD_PER_GROUP = 5


def _signs(random: Generator, *shape: int) -> np.ndarray:
    return random.choice([-1.0, 1.0], shape)


def extreme(random: Generator, rows: int, odd: int) -> np.ndarray:
    x = random.normal(size=rows)
    x[:odd] = _signs(random, odd) * random.uniform(5, 8, odd)
    return x[:, None]


def correlated(strength: float) -> Pattern:
    def pattern(random: Generator, rows: int, odd: int) -> np.ndarray:
        x = random.normal(size=rows)
        y = strength * x + np.sqrt(1 - strength**2) * random.normal(size=rows)
        side = _signs(random, odd)
        x[:odd], y[:odd] = side * random.uniform(1, 1.8, odd), -side * random.uniform(1, 1.8, odd)
        return np.c_[x, y]

    return pattern


def total(parts: int) -> Pattern:
    def pattern(random: Generator, rows: int, odd: int) -> np.ndarray:
        x = random.normal(size=(rows, parts))
        x[:odd] = random.uniform(-1, 1, (odd, parts))
        error = 0.1 * random.normal(size=rows)
        error[:odd] = _signs(random, odd) * random.uniform(0.8, 1.5, odd)
        return np.c_[x, x.sum(axis=1) + error]

    return pattern


def shell(size: int) -> Pattern:
    def pattern(random: Generator, rows: int, odd: int) -> np.ndarray:
        x = random.normal(size=(rows, size))
        radius = random.normal(1, 0.05, rows)
        radius[:odd] = random.uniform(0, 0.4, odd)
        return x * (radius / np.linalg.norm(x, axis=1))[:, None]

    return pattern


def curve(shape: Callable[[np.ndarray], np.ndarray]) -> Pattern:
    grid = np.linspace(-1, 1, 400)
    y_range = np.ptp(shape(grid))

    def pattern(random: Generator, rows: int, odd: int) -> np.ndarray:
        x = random.uniform(-1, 1, rows)
        y = shape(x) + 0.025 * y_range * random.normal(size=rows)
        for row in range(odd):  # another row's y, clear of the curve
            while np.hypot((grid - x[row]) / 2, (shape(grid) - y[row]) / y_range).min() < 0.12:
                x[row], y[row] = random.uniform(-0.9, 0.9), random.choice(y[odd:])
        return np.c_[x, y]

    return pattern


def xor(size: int, clustered: bool) -> Pattern:
    def pattern(random: Generator, rows: int, odd: int) -> np.ndarray:
        signs = _signs(random, rows, size)
        signs[:, -1] = signs[:, :-1].prod(axis=1) * np.where(np.arange(rows) < odd, -1, 1)
        if clustered:
            return signs + 0.25 * random.normal(size=signs.shape)
        sizes = random.random(signs.shape)
        sizes[:odd] = random.uniform(0.4, 0.9, (odd, size))
        return signs * sizes

    return pattern


def modular(random: Generator, rows: int, odd: int) -> np.ndarray:
    x = random.random((rows, 2))
    shift = 0.02 * random.normal(size=rows) + 0.5 * (np.arange(rows) < odd)
    return np.c_[x, (x.sum(axis=1) + shift) % 1]


def skewed(pattern: Pattern) -> Pattern:
    return lambda random, rows, odd: np.exp(0.8 * pattern(random, rows, odd))


def graded(random: Generator, rows: int, odd: int) -> np.ndarray:
    """Two scores from 1 to 7 that agree to within a point or two."""
    return np.clip(np.rint(4 + 1.5 * correlated(0.95)(random, rows, odd)), 1, 7)


def impossible(random: Generator, rows: int, odd: int) -> np.ndarray:
    """As with male and pregnant."""
    first = random.random(rows) < 0.5
    second = ~first & (random.random(rows) < 0.3)
    first[:odd] = second[:odd] = True
    return np.c_[first, second].astype(float)


def by_category(random: Generator, rows: int, odd: int) -> np.ndarray:
    """A value that is usual, but in another category."""
    category = random.integers(4, size=rows)
    mean = 3.0 * np.where(np.arange(rows) < odd, (category + 2) % 4, category)
    return np.c_[random.permutation(4)[category], mean + random.normal(size=rows)]


def rare_category(random: Generator, rows: int, odd: int) -> np.ndarray:
    category = random.choice(3, rows, p=[0.5, 0.3, 0.2])
    category[:odd] = 3
    return category[:, None].astype(float)


Filler = Callable[[Generator, int], np.ndarray]
PLAIN: list[Filler] = [lambda random, n: random.normal(size=n), lambda random, n: random.random(n)]
SKEWED: list[Filler] = [
    lambda random, n: random.lognormal(size=n),
    lambda random, n: random.exponential(size=n),
    lambda random, n: random.gamma(2, size=n) * (random.random(n) < 0.4),
]
DISCRETE: list[Filler] = [
    lambda random, n: random.poisson(2, n),
    lambda random, n: random.random(n) < 0.2,
    lambda random, n: random.integers(1, 6, n),
]


@dataclass(frozen=True)
class Family:
    patterns: list[Pattern]
    fillers: list[Filler]
    columns: int = 20


FAMILIES = {
    "extreme": Family([extreme] * 4, PLAIN),
    "correlation": Family([correlated(0.9), correlated(0.97), total(2), total(3)], PLAIN),
    "nonlinear": Family([shell(2), shell(3), curve(np.square), curve(lambda x: np.sin(5 * x))], PLAIN),
    "interaction": Family([xor(3, False), xor(3, True), xor(4, True), modular], PLAIN),
    "skewed": Family([skewed(p) for p in (extreme, correlated(0.95), total(2), shell(2))], SKEWED),
    "discrete": Family([graded, impossible, by_category, rare_category], DISCRETE),
    "noise": Family([extreme, correlated(0.95), shell(2), xor(3, False)], PLAIN + SKEWED + DISCRETE, 60),
}
CATEGORICAL_FIRST = (by_category, rare_category)


def generate(family: Family, seed: int, rows: int = 1000, odd: int = ODD_PER_GROUP) -> Planted:
    """A table with `odd` planted rows per group, its rows and columns shuffled."""
    random = np.random.default_rng(seed)
    columns: list[np.ndarray] = []
    categorical = np.zeros(family.columns, bool)
    truth: dict[int, list[tuple[int, ...]]] = {}
    order = random.permutation(rows)
    for number, pattern in enumerate(family.patterns):
        group = pattern(random, rows, odd)[np.argsort(np.roll(order, -number * odd))]
        subspace = tuple(range(len(columns), len(columns) + group.shape[1]))
        truth |= {int(row): [subspace] for row in order[number * odd : (number + 1) * odd]}
        categorical[len(columns)] = pattern in CATEGORICAL_FIRST
        columns.extend(group.T)
    columns += [
        family.fillers[j % len(family.fillers)](random, rows) for j in range(len(columns), family.columns)
    ]
    return Planted(np.column_stack(columns).astype(float), categorical, truth).shuffled(random)
