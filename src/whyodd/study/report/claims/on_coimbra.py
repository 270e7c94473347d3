"""Domínguez-Olmedo et al.: three rules and their outliers in the Breast Cancer Coimbra data."""

from dataclasses import dataclass
from functools import partial

import pandas as pd

from whyodd._base.words import counted
from whyodd.study.report.claims.verdicts import Claim, Grounds, Judgement, NotTested


@dataclass(frozen=True)
class PaperRule:
    """A rule of the paper, by the number of its figure. `outlier` says which way each named variable deviates."""

    figure: int
    limit: int
    target: str
    support: int
    variables: list[str]
    outlier: dict[str, str]


RULES = [
    PaperRule(1, 2, "Patient", 29, ["BMI", "Resistin"], {"Adiponectin": "low"}),
    PaperRule(
        3,
        4,
        "Healthy",
        25,
        ["Glucose", "Insulin", "HOMA", "Resistin"],
        {"Insulin": "low", "Leptin": "low", "Adiponectin": "low", "Resistin": "high"},
    ),
    PaperRule(4, 4, "Patient", 36, ["BMI", "Glucose", "Leptin", "Resistin"], {"Adiponectin": "low"}),
]


def _study(grounds: Grounds, name: str, limit: int) -> pd.DataFrame:
    needs = f"the coimbra study at {limit} conditions"
    if limit not in grounds.coimbra_limits:
        raise NotTested(f"needs {needs}")
    grounds.require_settings("subgroups")
    table = grounds.table(name, needs)
    return table[(table.dataset == "coimbra") & (table.max_conditions == limit)]


def _mined(grounds: Grounds, limit: int) -> pd.DataFrame:
    rules = _study(grounds, "subgroups", limit)
    if rules.empty or not rules.proven.all():
        raise NotTested("the search ran out of time")
    return rules


def _ours(grounds: Grounds, rule: PaperRule) -> pd.Series:
    """Our best rule for the same class and limit, among those with the fewest outliers."""
    mined = _mined(grounds, rule.limit)
    mined = mined[mined.target_class == rule.target]
    if mined.empty:
        raise NotTested(f"no rule for {rule.target} was found")
    return mined.loc[(mined.covered - mined.support).idxmin()]


def _lines(grounds: Grounds, name: str, rule: PaperRule) -> pd.DataFrame:
    table = _study(grounds, name, rule.limit)
    return table[table.rule == _ours(grounds, rule).rule].set_index("variable")


def cohort(grounds: Grounds) -> Judgement:
    counts = grounds.table("coimbra", "the coimbra study").value_counts("class")
    patients, healthy = counts.get("Patient", 0), counts.get("Healthy", 0)
    return f"{patients} and {healthy}", (patients, healthy) == (64, 52)


def same_rule(rule: PaperRule, grounds: Grounds) -> Judgement:
    ours = _ours(grounds, rule)
    variables = ours.variables.split("; ")
    same = (ours.support, ours.covered, set(variables)) == (
        rule.support,
        rule.support + 1,
        set(rule.variables),
    )
    return f"{ours.support} of {ours.covered}, by {', '.join(variables)}", same


def same_outlier(rule: PaperRule, grounds: Grounds) -> Judgement:
    scores = _lines(grounds, "subgroup_scores", rule)
    top = scores.robust_z.sort_values(key=abs, ascending=False).head(len(rule.outlier))
    ours = ", ".join(f"{name} {score:+.2f}" for name, score in top.items())
    directions = {name: "low" if score < 0 else "high" for name, score in top.items()}
    return f"row {scores.row.iloc[0]}: {ours}", directions == rule.outlier


def two_rules(grounds: Grounds) -> Judgement:
    rules = _mined(grounds, 4)
    found = ", ".join(f"{line.target_class} {line.support} of {line.covered}" for line in rules.itertuples())
    return f"{counted(len(rules), 'rule')}: {found}", len(rules) == 2


def quarter_of_cases(grounds: Grounds) -> Judgement:
    supports = pd.Series([_ours(grounds, rule).support for rule in RULES])
    shares = supports / len(grounds.table("coimbra", "the coimbra study"))
    return ", ".join(f"{share:.0%}" for share in shares), shares.between(0.15, 0.35).all()


def within_ranges(grounds: Grounds) -> Judgement:
    outside, values = [], 0
    for rule in RULES:
        lines = _lines(grounds, "subgroup_scores", rule)
        lines = lines.join(_lines(grounds, "subgroup_statistics", rule)[["min", "max"]])
        values += len(lines)
        strays = lines.index[~lines.value.between(lines["min"], lines["max"])]
        outside += [f"{name} in Figure {rule.figure}" for name in strays]
    return ", ".join(
        [f"{values - len(outside)} of {values} values do", *(f"not {one}" for one in outside)]
    ), not outside


def _rule_claims(rule: PaperRule) -> list[Claim]:
    return [
        Claim(
            f"figure_{rule.figure}_rule",
            f"Figure {rule.figure}: a {rule.target} subgroup with one outlier, at {rule.limit} conditions",
            f"{rule.support} of {rule.support + 1}, by {', '.join(rule.variables)}",
            "Our best rule with the fewest outliers has the same counts and variables.",
            partial(same_rule, rule),
        ),
        Claim(
            f"figure_{rule.figure}_outlier",
            f"Figure {rule.figure}: how the outlier differs from its subgroup",
            ", ".join(f"{way} {name}" for name, way in rule.outlier.items()),
            "These variables have the largest robust z in size, with these signs.",
            partial(same_outlier, rule),
        ),
    ]


CLAIMS = [
    Claim(
        "coimbra_cohort", "The data has 64 patients and 52 controls", "64 and 52", "Both are equal.", cohort
    ),
    *(claim for rule in RULES for claim in _rule_claims(rule)),
    Claim(
        "two_rules",
        "Four conditions yield two final rules",
        "2 rules",
        "Our exact search, which keeps the best rule per class and number of outliers, finds two.",
        two_rules,
    ),
    Claim(
        "quarter_of_cases",
        "Each subgroup holds around a quarter of the cases",
        "around 25%",
        "Each of the three is within 10 percentage points.",
        quarter_of_cases,
    ),
    Claim(
        "within_ranges",
        "The outliers' values lie within their subgroups' ranges",
        "all do",
        "Every value of the three outliers is between its subgroup's minimum and maximum.",
        within_ranges,
    ),
]
