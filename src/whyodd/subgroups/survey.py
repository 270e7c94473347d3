"""What to show of a table's rules: a few subgroups, and notes on everything else."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from whyodd._base.words import counted, listed, plural
from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.conditions import Rule
from whyodd.subgroups.mining import OUT_OF_TIME, mine, mined_table, rules_table
from whyodd.subgroups.sad import Subgroup


class RuleSurvey(NamedTuple):
    subgroups: list[Subgroup]
    notes: list[str]
    list_rules: Callable[[], pd.DataFrame]  # all of them, on demand: there may be thousands


def survey_written(cohort: Cohort, rules: Sequence[Rule], min_confidence: float) -> RuleSurvey:
    subgroups, notes = [], _unclassified(cohort)
    for rule in rules:
        subgroup = Subgroup.of(rule, cohort)
        if why := subgroup.why_skipped(min_confidence):
            notes.append(f"Skipped {subgroup.rule}: {why}.")
        else:
            subgroups.append(subgroup)
    return RuleSurvey(subgroups, notes, lambda: rules_table([group.parsed for group in subgroups], cohort))


def survey_mined(cohort: Cohort, **limits: Any) -> RuleSurvey:
    mining = mine(cohort, **limits)
    subgroups = [Subgroup.of(mined.rule, cohort) for mined in mining.rules if mined.featured]
    notes = _unclassified(cohort)
    if len(mining.rules) > len(subgroups):
        notes.append(
            f"Of the {len(mining.rules):,} best rules, one per number of outliers, {len(subgroups)} "
            f"{plural(len(subgroups), 'is', 'are')} described. "
            "--format csv lists all, and --distinct 3 looks for other subgroups."
        )
    for pure in (Subgroup.of(rule, cohort) for rule in mining.pure):
        notes.append(f"No outliers: {pure.rule} holds for all {pure.covered:,} rows that it covers.")
    served = {rule.target for rule in [*mining.pure, *(mined.rule for mined in mining.rules)]}
    if missed := [str(name) for code, name in enumerate(cohort.class_names) if code not in served]:
        advice = " Try a lower --min-confidence or a higher --max-conditions." if mining.proven else ""
        notes.append(f"No rule with outliers was found for {listed(missed, limit=8)}.{advice}")
    if not mining.proven:
        notes.append(OUT_OF_TIME)
    return RuleSurvey(subgroups, notes, lambda: mined_table(mining.rules, cohort))


def _unclassified(cohort: Cohort) -> list[str]:
    count = int(np.count_nonzero(cohort.classes < 0))
    return [f"{counted(count, 'row')} without a class took no part."] if count else []
