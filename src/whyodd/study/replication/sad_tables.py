"""The pipeline's study: SAD on stored rules, as tables and as the paper's listings."""

from collections.abc import Iterable, Sequence

import pandas as pd

from whyodd._base.words import counted
from whyodd.study.replication.dataset import Dataset
from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.conditions import parse_rule
from whyodd.subgroups.listing import listing
from whyodd.subgroups.mining import OUT_OF_TIME
from whyodd.subgroups.sad import Subgroup

TOP = 20  # outliers explained per rule
STATISTICS = ["rule", "variable", "count", "min", "max", "mean", "sd", "median", "mad", "mode", "share"]
SCORES = ["rule", "row", "class", "variable", "value", "category", "z", "robust_z", "deviating", "nearest"]


def featured_subgroups(rules: pd.DataFrame, features: pd.DataFrame, classes: pd.Series) -> list[Subgroup]:
    cohort = Cohort.from_columns(features, classes)
    return [Subgroup.of(parse_rule(text, cohort), cohort) for text in rules["rule"][rules["featured"]]]


def study_listing(
    subgroups: Sequence[Subgroup], dataset: str, max_conditions: int, proven: bool
) -> list[str]:
    lines = [
        f"{dataset}: subgroups and outliers, for rules of up to {counted(max_conditions, 'condition')}",
        "",
    ]
    lines += [] if proven else [OUT_OF_TIME, ""]
    lines += [] if subgroups else ["No rule with outliers was found."]
    return lines + [line for subgroup in subgroups for line in listing(subgroup, TOP, details=True)]


def statistics_table(subgroups: Iterable[Subgroup]) -> pd.DataFrame:
    return _stack([group.statistics.reset_index().assign(rule=group.rule) for group in subgroups], STATISTICS)


def scores_table(subgroups: Iterable[Subgroup]) -> pd.DataFrame:
    tables = []
    for group in subgroups:
        for row in group.most_deviant(TOP):
            scores = group.scores_of(row).assign(rule=group.rule, **{"class": group.class_of(row)})
            scores["deviating"] = scores["variable"].isin(group.deviating(row))
            categorical = group.cohort.features.categorical
            scores["category"] = scores["value"].where(categorical)
            scores["value"] = scores["value"].mask(categorical).astype(float)
            tables.append(scores.assign(nearest=" ".join(map(str, group.nearest(row)))))
    return _stack(tables, SCORES)


def variables_table(dataset: Dataset) -> pd.DataFrame:
    """Each variable's range or number of categories, and then the classes."""
    numbers = dataset.features.select_dtypes("number")
    ranges = pd.DataFrame({"minimum": numbers.min(), "median": numbers.median(), "maximum": numbers.max()})
    others = dataset.features.drop(columns=numbers.columns).nunique()
    categories = {name: counted(count, "category", "categories") for name, count in others.items()}
    names = list(dataset.features)
    if dataset.classes is not None:
        names.append(dataset.classes.name)
        categories[dataset.classes.name] = ", ".join(sorted(map(str, dataset.classes.dropna().unique())))
    table = ranges.reindex(names).assign(categories=pd.Series(categories, dtype=object))
    return table.rename_axis("variable").reset_index().assign(dataset=dataset.name)


def stack_studies(tables: Iterable[pd.DataFrame], studies: Iterable[tuple[str, int]]) -> pd.DataFrame:
    """One table, led by each study's dataset and limit on conditions."""
    keys = ["dataset", "max_conditions"]
    stacked = pd.concat(list(tables), keys=list(studies), names=keys)
    return stacked.reset_index(keys).reset_index(drop=True)


def _stack(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns)
