"""From a cohort to its best rules, and from those to a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from time import monotonic
from typing import NamedTuple

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.conditions import Condition, Rule, format_rule, split_rows, without_idle_conditions
from whyodd.subgroups.directions import OPERATORS, list_directions
from whyodd.subgroups.search import ClassSearch, Found, Limits, compile_kernels, least_support, run

OUT_OF_TIME = "The time budget ran out: the rules are the best so far, and not proven best."
MAX_LISTED_OUTLIERS = 50_000_000
COLUMNS = {
    "rule": str,
    "target_class": object,
    "covered": int,
    "support": int,
    "confidence": float,
    "outliers": object,
    "variables": object,
}


class Mined(NamedTuple):
    rule: Rule
    outliers: int
    proven: bool
    featured: bool  # one of the few that stand for a class's near-copies


@dataclass(frozen=True)
class Mining:
    """`pure` holds the rule without outliers of each class that has no other."""

    rules: list[Mined]
    pure: list[Rule]
    proven: bool


def mine(
    cohort: Cohort,
    max_conditions: int,
    min_confidence: float,
    min_support: int,
    both_bounds: bool,
    distinct: int,
    time_budget: float,
) -> Mining:
    """The best rules of every class, by class and then by outliers, or in the order found if `distinct`."""
    _check_counts(max_conditions=max_conditions, min_support=min_support, distinct=distinct)
    if not isinstance(min_confidence, Real) or not 0 < min_confidence < 1:
        raise InputError(f"min_confidence must lie between 0 and 1, such as 0.95, not {min_confidence!r}.")
    if not isinstance(time_budget, Real) or not time_budget > 0:
        raise InputError(f"time_budget must be a positive number of seconds, not {time_budget!r}.")
    limits = Limits(int(max_conditions), min_confidence, min_support, both_bounds)
    table = list_directions(cohort.features.values, cohort.features.categorical, cohort.classes >= 0)
    compile_kernels(table, cohort.classes)
    deadline = monotonic() + time_budget

    rules: list[Mined] = []
    pure: dict[int, Rule] = {}
    proven = True
    sizes = np.bincount(cohort.classes[cohort.classes >= 0])
    remaining = dict.fromkeys(np.flatnonzero(sizes >= least_support(1, limits)).tolist(), cohort.classes)
    for _ in range(distinct):
        searches = [ClassSearch(table, classes, target, limits) for target, classes in remaining.items()]
        run(searches, deadline)
        remaining = {}
        for search in searches:
            proven &= search.finished
            if not (frontier := search.frontier()):
                continue
            impure = [found for found in frontier if found.outliers]
            # The rule that clears the confidence limit by the most rows.
            lead = max(
                impure or frontier, key=lambda f: f.support - min_confidence * (f.support + f.outliers)
            )
            rule = partial(_rule, search=search, cohort=cohort)
            if not impure:
                pure.setdefault(search.target, rule(lead))
            elif distinct > 1:
                rules.append(Mined(rule(lead), lead.outliers, search.finished, featured=True))
            else:
                featured = (impure[0], lead, impure[-1])
                rules += [Mined(rule(f), f.outliers, search.finished, f in featured) for f in impure]
            if distinct > 1 and search.finished:
                remaining[search.target] = classes = search.classes.copy()
                classes[split_rows(rule(lead), cohort)[0]] = -1
        if not remaining:
            break
    rules.sort(key=lambda mined: mined.rule.target)
    served = {mined.rule.target for mined in rules}
    return Mining(rules, [pure[target] for target in sorted(pure.keys() - served)], proven)


def _check_counts(**counts: int) -> None:
    for name, count in counts.items():
        if not isinstance(count, Integral) or count < 1:
            raise InputError(f"{name} must be a whole number of at least 1, not {count!r}.")


def _rule(found: Found, search: ClassSearch, cohort: Cohort) -> Rule:
    table, conditions = search.table, []
    for direction, cut in zip(found.directions, found.cuts, strict=True):
        column, row = int(table.column[direction]), table.rows[table.ordering[direction], cut - 1]
        value = float(cohort.features.values[row, column]) + 0.0  # no -0
        conditions.append(Condition(column, OPERATORS[table.operator[direction]], value))
    rule = Rule(tuple(conditions), search.target)
    # A finished search has settled every tie in favour of fewer conditions.
    return rule if search.finished else without_idle_conditions(rule, cohort)


def rules_table(rules: Sequence[Rule], cohort: Cohort) -> pd.DataFrame:
    """One line per rule, counted afresh from its conditions."""
    numbers = np.arange(len(cohort.classes)).astype(object)  # shared by all the tuples of outliers
    lines = []
    for rule in rules:
        members, outliers = split_rows(rule, cohort)
        covered = len(members) + len(outliers)
        variables = dict.fromkeys(cohort.features.names[condition.column] for condition in rule.conditions)
        lines.append(
            (
                format_rule(rule, cohort),
                cohort.class_names[rule.target],
                covered,
                len(members),
                len(members) / covered if covered else np.nan,
                tuple(numbers[outliers].tolist()),
                tuple(variables),
            )
        )
    return pd.DataFrame(lines, columns=list(COLUMNS)).astype(COLUMNS)


def mined_table(rules: Sequence[Mined], cohort: Cohort) -> pd.DataFrame:
    if (listed := sum(mined.outliers for mined in rules)) > MAX_LISTED_OUTLIERS:
        raise InputError(
            f"The {len(rules):,} best rules list {listed:,} outliers between them. "
            "Raise the minimum confidence, or ask for 2 or more distinct subgroups."
        )
    return rules_table([mined.rule for mined in rules], cohort).assign(
        proven=np.array([mined.proven for mined in rules], bool),
        featured=np.array([mined.featured for mined in rules], bool),
    )


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """A table of rules for a CSV file."""
    return table.assign(
        outliers=[" ".join(map(str, rows)) for rows in table["outliers"]],
        variables=["; ".join(map(str, names)) for names in table["variables"]],
    )
