"""The scorers' formulas, transcribed in plain float64 NumPy. Each takes scaled data."""

import numpy as np

from whyodd.aspects.scorers.ensembles import draw_samples
from whyodd.aspects.scorers.ipath import draw_paths


def spread(column):
    low, high = np.percentile(column, [25, 75])
    return column.std(ddof=1), high - low


def densities(data, subspace):
    count = len(data)
    exponent = np.zeros((count, count))
    norm = count
    for column in data[:, list(subspace)].T:
        deviation, iqr = spread(column)
        if deviation > 0:
            bandwidth = 1.06 * (min(deviation, iqr / 1.34) if iqr > 0 else deviation) * count ** (-1 / 5)
            exponent -= (column[:, None] - column) ** 2 / (2 * bandwidth**2)
            norm *= np.sqrt(2 * np.pi) * bandwidth
    return np.exp(exponent).sum(axis=1) / norm


def z_scores(values):
    flat = np.allclose(values, values[0], rtol=1e-12, atol=0)
    return np.zeros(len(values)) if flat else (values - values.mean()) / values.std()


def density_rank(data, row, subspace, seed=0):
    density = densities(data, subspace)
    return 1 + np.sum(density < density[row] * (1 - 1e-5))


def density_z(data, row, subspace, seed=0):
    return z_scores(densities(data, subspace))[row]


def sgrid(data, row, subspace, seed=0):
    near = np.ones((len(data), len(data)), bool)
    for column in data[:, list(subspace)].T:
        deviation, iqr = spread(column)
        if deviation > 0:
            width = (2 * iqr if iqr > 0 else 3.49 * deviation) * len(data) ** (-1 / 3)
            bins = np.floor((column - column.min()) / width)
            near &= np.abs(bins[:, None] - bins) <= 1
    return z_scores(near.sum(axis=1))[row]


def sinne_of_samples(data, row, subspace, samples):
    points = data[:, list(subspace)]
    isolated = 0
    for sample in samples:
        centres = points[sample]
        between = ((centres[:, None] - centres) ** 2).sum(axis=2)
        np.fill_diagonal(between, np.inf)
        isolated += not np.any(((centres - points[row]) ** 2).sum(axis=1) <= between.min(axis=1) * (1 + 1e-9))
    return isolated / len(samples)


def sinne(data, row, subspace, seed=0):
    samples = draw_samples(np.random.default_rng([seed, row]), len(data), row, 100, 8)
    return sinne_of_samples(data, row, subspace, samples)


def ipath(data, row, subspace, seed=0, models=500):
    lengths = []
    for sample, uniforms in zip(*draw_paths(seed, len(data), row, models, 256), strict=True):
        points, length = data[[row, *sample]], 0
        for pick, place in uniforms:
            column = points[:, subspace[int(pick * len(subspace))]]
            if column.min() == column.max():
                length += 2 * (np.log(len(points)) + 0.5772) - 2
                break
            left = column <= column.min() + place * (column.max() - column.min())
            points, length = points[left == left[0]], length + 1
            if len(points) == 1:
                break
        lengths.append(length)
    return np.mean(lengths)


def quality(data, row, subspace):
    def term(query, other):
        return 2 * (query - other) ** 2 / (query + other) if query + other else 0

    return np.mean([1 - sum(term(data[row, i], other[i]) for i in subspace) for other in data])
