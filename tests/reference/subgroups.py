"""The best rules by brute force, and SAD's scores by their formulas."""

import statistics
from itertools import combinations, product

import numpy as np
import pandas as pd


def _directions(features):
    """Per column and operator (or category), every condition from the tightest to the loosest."""
    for name, column in features.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            for level in column.cat.categories:
                yield name, "==", [(level, (column == level).to_numpy())]
        else:
            values = sorted(set(column.dropna()))
            yield name, "<=", [(value, (column <= value).to_numpy()) for value in values]
            yield name, ">=", [(value, (column >= value).to_numpy()) for value in values[::-1]]


def all_rules(features, max_conditions, both_bounds):
    """Every conjunction and the rows that meet it, in the order that settles ties."""
    directions = list(_directions(features))
    for size in range(1, max_conditions + 1):
        for chosen in combinations(directions, size):
            if len({(name, sign) if both_bounds else name for name, sign, _ in chosen}) < size:
                continue
            for picks in product(*(options for _, _, options in chosen)):
                conditions = [(d[0], d[1], pick[0]) for d, pick in zip(chosen, picks, strict=True)]
                yield conditions, np.logical_and.reduce([met for _, met in picks])


def best_rules(features, classes, max_conditions, min_confidence, min_support=1, both_bounds=False):
    """(class, conditions, support, outlier rows) of each undominated rule that has outliers."""
    known = classes.notna().to_numpy()
    in_class = {label: (classes == label).to_numpy() for label in sorted(classes.dropna().unique())}
    varying = features.loc[:, features[known].nunique() > 1]
    best = {label: {} for label in in_class}
    for conditions, met in all_rules(varying, max_conditions, both_bounds):
        for label, members in in_class.items():
            support = int((met & members).sum())
            outliers = tuple(np.flatnonzero(met & known & ~members).tolist())
            allowed = support >= min_support and support / (support + len(outliers)) >= min_confidence
            if allowed and support > best[label].get(len(outliers), (None, None, 0))[2]:
                best[label][len(outliers)] = (label, conditions, support, outliers)
    return [
        rule
        for rules in best.values()
        for count, rule in sorted(rules.items())
        if 0 < count < (known & ~in_class[rule[0]]).sum()
        and all(other[2] < rule[2] for fewer, other in rules.items() if fewer < count)
    ]


def best_supports_of_two_columns(x, y, members, most_outliers):
    """For tables too long for `best_rules`: the greatest support with at most 0, 1, ... outliers."""
    best = np.zeros(most_outliers + 1, int)
    for first, second in product([x, -x], [y, -y]):
        order = np.argsort(second)
        ends = np.r_[second[order][1:] != second[order][:-1], True]
        for threshold in np.unique(first):
            met = first[order] <= threshold
            support, outliers = (np.cumsum(met & rows[order])[ends] for rows in (members, ~members))
            few = outliers <= most_outliers
            np.maximum.at(best, outliers[few], support[few])
    return np.maximum.accumulate(best)


def z_scores(value, members):
    median = statistics.median(members)
    mad = statistics.median(abs(member - median) for member in members)
    return (value - statistics.mean(members)) / statistics.stdev(members), (value - median) / mad
