"""A run's findings in plain words. Every number and every judgement comes from its tables."""

from collections.abc import Iterator

import pandas as pd

from whyodd.study.report import paper
from whyodd.study.report.detector_order import LEVEL
from whyodd.study.report.stored import Tables

Finding = tuple[str, str]  # a headline, and what supports it
LEAST_DUELS = 20  # untied comparisons at equal size, below which we draw no conclusion


def findings(results: Tables) -> list[Finding]:
    parts = _detectors, _wins, _size, _subgroups, _claims, _extension
    return [finding for part in parts for finding in part(results)]


def _count(number: float, noun: str) -> str:
    return f"{number:.0f} {noun}{'' if number == 1 else 's'}"


def _claims(results: Tables) -> Iterator[Finding]:
    claims = results["claims"]
    holds, fails = (claims.claim[claims.verdict == verdict] for verdict in ("holds", "fails"))
    tested = len(holds) + len(fails)
    if not tested:
        yield (
            "This run tests none of the papers' claims.",
            "They need the papers' datasets, methods and settings.",
        )
        return
    failed = "These fail: " + "; ".join(f"“{claim}”" for claim in fails) + ". " if len(fails) else ""
    untested = f"Not tested: {len(claims) - tested} more." if tested < len(claims) else ""
    yield f"{len(holds)} of the {tested} claims tested hold.", failed + untested


def _detectors(results: Tables) -> Iterator[Finding]:
    ranks = results["detector_ranks"].set_index("detector").rename(paper.title)
    if len(ranks) < 2:
        return
    means = ranks.mean_auc.sort_values(ascending=False, kind="stable")
    leader = means.index[0]
    listed = ", ".join(f"{name} {auc:.3f}" for name, auc in means.items())
    text = f"Mean AUC on {_count(ranks.datasets.max(), 'dataset')}: {listed}."
    for test in results["friedman"].itertuples():
        behind = ranks.mean_rank.drop(leader) - ranks.mean_rank[leader] >= test.critical_difference
        if test.p_value >= LEVEL:
            text += f" Friedman's test finds no difference between them (p = {test.p_value:.2g})."
            continue
        text += f" Friedman's test says that they differ (p = {test.p_value:.2g})."
        if behind.any():
            text += f" {leader} is clearly ahead of {' and '.join(behind.index[behind])}."
        if not behind.all():
            text += f" {leader}'s lead over {' and '.join(behind.index[~behind])} could be chance."
    yield f"{leader} ranks the anomalies best on average.", text


def _leader(results: Tables) -> pd.Series | None:
    """The baselines' line for the method that alone has most wins, if any has."""
    methods = results["baselines"].dropna(subset="wins").query("queries > 0")
    best = methods[methods.wins == methods.wins.max()]
    return best.iloc[0] if len(methods) > 1 and len(best) == 1 else None


def _wins(results: Tables) -> Iterator[Finding]:
    if (leader := _leader(results)) is None:
        return
    wins = results["wins"].sort_values("wins", ascending=False, kind="stable")
    text = (
        ", ".join(f"{paper.title(line.method)} {line.wins} of {line.queries}" for line in wins.itertuples())
        + "."
    )
    seeds = results["wins_by_seed"].query("method == @leader.method").wins
    if len(seeds) > 1:
        text += f" Over {len(seeds)} seeds of SiNNE's draws, with the queries fixed,"
        text += f" {paper.title(leader.method)} wins {seeds.min()} to {seeds.max()}."
    yield f"{paper.title(leader.method)} wins most queries by the paper's quality measure.", text


def _size(results: Tables) -> Iterator[Finding]:
    from scipy.stats import binomtest

    if (leader := _leader(results)) is None:
        return
    name, lines = paper.title(leader.method), results["baselines"].set_index("method")
    others = lines.drop([leader.method, "random", "optimum"]).mean_size
    duels = results["head_to_head"].query("method == @leader.method and its_size == 'equal'")
    better, tied, worse = (int(count) for count in duels[["better", "tied", "worse"]].sum())
    if better + worse < LEAST_DUELS:
        headline = "That measure rewards larger subspaces."
    elif better > worse and binomtest(better, better + worse).pvalue < LEVEL:
        headline = f"That measure rewards larger subspaces, but {name} also leads at equal size."
    else:
        headline = f"That measure rewards larger subspaces, and at equal size {name} has no clear lead."
    yield (
        headline,
        f"{name}'s subspaces average {leader.mean_size:.2f} features, and the others' at most {others.max():.2f}. "
        f"Against a rival's subspace of the same size it is better {_count(better, 'time')}, "
        f"tied {tied} and worse {worse}. "
        f"In its place, {lines.mean_size['random']:.2g} features picked at random "
        f"would win {leader.random_wins:.0f} queries. "
        "Taking the features that are farthest out one by one would win every query, with no search at all.",
    )


def _subgroups(results: Tables) -> Iterator[Finding]:
    claims = results["claims"]
    rules = claims[claims.id.str.fullmatch(r"figure_\d_rule") & (claims.verdict != "not tested")]
    if len(rules):
        found = (rules.verdict == "holds").sum()
        headline = (
            f"An exact search finds {found} of the {_count(len(rules), 'rule')} of Domínguez-Olmedo et al."
        )
        yield headline, f"The best rules with one outlier hold for {'; '.join(rules.ours)}."


def _extension(results: Tables) -> Iterator[Finding]:
    aucs = results["extension_detection"].auc.dropna()
    if len(aucs):
        yield (
            f"whyodd's own detector has a mean AUC of {aucs.mean():.3f} on {_count(len(aucs), 'dataset')}.",
            "It and its explanations are an extension: the tables show them, and no win or claim counts them.",
        )
