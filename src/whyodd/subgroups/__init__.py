"""Subgroup anomalies (Domínguez-Olmedo et al. 2019): the exceptions to rules that nearly always hold."""

from collections.abc import Hashable, Iterable
from typing import Any
from warnings import warn

import numpy as np
import pandas as pd

from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.conditions import parse_rule
from whyodd.subgroups.mining import OUT_OF_TIME, mine, mined_table
from whyodd.subgroups.sad import Subgroup

__all__ = ["Subgroup", "describe_subgroups", "find_subgroups"]


def find_subgroups(
    data: pd.DataFrame | np.ndarray,
    target: Any,
    max_conditions: int = 2,
    min_confidence: float = 0.95,
    *,
    min_support: int = 1,
    both_bounds: bool = False,
    distinct: int = 1,
    time_budget: float = 600,
    **roles: Iterable[Hashable],
) -> pd.DataFrame:
    """For each class and each number of outliers, the rule with the greatest support.

    `target` names the column of classes, or lists a class per row. The result has a line per rule: `rule`,
    `target_class`, `covered`, `support`, `confidence`, `outliers` (rows), `variables`, `proven` (false if
    `time_budget` seconds ran out first) and `featured` (the three at most that stand for a class's rules).

    `both_bounds` lets a variable appear twice in a rule. With `distinct` above 1, each class gets up to that
    many subgroups of different rows instead, with one rule each. `roles` are `id`, `ignore`, `feature` and
    `categorical`: lists of columns whose part is not to be guessed.
    """
    cohort = Cohort.from_data(data, target, **roles)
    mining = mine(cohort, max_conditions, min_confidence, min_support, both_bounds, distinct, time_budget)
    if not mining.proven:
        warn(OUT_OF_TIME, stacklevel=2)
    return mined_table(mining.rules, cohort)


def describe_subgroups(
    data: pd.DataFrame | np.ndarray,
    target: Any,
    rules: pd.DataFrame | pd.Series | Iterable[str] | str,
    min_confidence: float | None = None,
    **roles: Iterable[Hashable],
) -> list[Subgroup]:
    """SAD: each rule's subgroup, with its statistics and with how its outliers differ from it.

    `rules` is the result of `find_subgroups`, a line of it, or text such as "BMI <= 30 -> Patient".
    A rule is skipped, with a warning, unless its confidence lies in [min_confidence, 1). The limit is 0.95 by
    default, and none for a table of mined rules, which have passed their own.
    """
    if isinstance(rules, pd.Series) and "rule" in rules.index:
        rules = rules.to_frame().T
    if min_confidence is None:
        min_confidence = 0 if isinstance(rules, pd.DataFrame) else 0.95
    texts = rules["rule"] if isinstance(rules, pd.DataFrame) else [rules] if isinstance(rules, str) else rules
    cohort = Cohort.from_data(data, target, **roles)
    subgroups = []
    for text in texts:
        subgroup = Subgroup.of(parse_rule(text, cohort), cohort)
        if why := subgroup.why_skipped(min_confidence):
            warn(f"Skipped {subgroup.rule}: {why}.", stacklevel=2)
        else:
            subgroups.append(subgroup)
    return subgroups
