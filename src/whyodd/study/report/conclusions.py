"""A run's findings in plain words. Every number and every judgement comes from its tables."""

from collections.abc import Iterator

import pandas as pd

from whyodd._base.words import counted, listed, plural
from whyodd.study.report import paper
from whyodd.study.report.detector_order import LEVEL
from whyodd.study.report.stored import Tables, wide
from whyodd.study.report.wins import entered_all, mean_and_range, split_baselines

Conclusion = tuple[str, str]  # a headline, and what supports it


def conclusions(results: Tables) -> list[Conclusion]:
    found = list(_detectors(results))
    if leader := _leader(results["wins_by_seed"]):
        found += [conclusion for part in (_wins, _size, _ties) for conclusion in part(results, leader)]
    return [*found, *_subgroups(results), *_claims(results), *_extension(results)]


def _detectors(results: Tables) -> Iterator[Conclusion]:
    ranks = results["detector_ranks"].set_index("detector").rename(paper.title)
    if len(ranks) < 2:
        return
    means = ranks.mean_auc.sort_values(ascending=False, kind="stable")
    leader, best = means.index[0], means.index[means == means.iloc[0]]
    text = ", ".join(f"{name} {auc:.3f}" for name, auc in means.items()) + "."
    for test in results["friedman"].itertuples():
        behind = ranks.mean_rank.drop(leader) - ranks.mean_rank[leader] >= test.critical_difference
        if test.p_value >= LEVEL:
            text += f" Friedman's test finds no difference between them (p = {test.p_value:.2g})."
            continue
        text += f" Friedman's test says that they differ (p = {test.p_value:.2g})."
        if behind.any():
            text += f" {leader} is clearly ahead of {listed(behind.index[behind])}."
        if not behind.all():
            text += f" {leader}'s lead over {listed(behind.index[~behind])} could be chance."
    yield (
        f"{listed(best)} {plural(len(best), 'ranks', 'rank')} the anomalies best, "
        f"with a mean AUC of {means.iloc[0]:.3f} on {counted(ranks.datasets.max(), 'dataset')}.",
        text,
    )


def _mean_wins(by_seed: pd.DataFrame) -> pd.Series:
    return by_seed.groupby("method", sort=False).wins.mean().sort_values(ascending=False, kind="stable")


def _leader(by_seed: pd.DataFrame) -> str | None:
    """The method with most wins over the seeds, if it had a rival."""
    means = _mean_wins(by_seed[by_seed.queries > 0])
    return means.index[0] if len(means) > 1 else None


def _wins(results: Tables, leader: str) -> Iterator[Conclusion]:
    by_seed, name = results["wins_by_seed"], paper.title(leader)
    lines, means = dict(list(by_seed.groupby("method"))), _mean_wins(by_seed)
    won = {method: mean_and_range(lines[method].wins, lines[method].queries.max()) for method in means.index}
    best, own = means.index[means == means[leader]], lines[leader]
    text = ", ".join(f"{paper.title(method)} {count}" for method, count in won.items()) + "."
    if len(own) > 1:
        text += f" These are means and ranges over {counted(len(own), 'seed')}, with the queries fixed."
        text += f" At the first seed, which Tables 3 to 6 show, {name} wins {own.wins.iloc[0]}."
    if 0 < own.common_queries.max() < own.queries.max():
        common = mean_and_range(own.common_wins, own.common_queries.max())
        left_out = listed(paper.UNFINISHED_DATASETS)
        text += f" Without {left_out}, which the paper's RBeam and Beam did not finish, it wins {common}."
    winners = f"{listed(map(paper.title, best))} {plural(len(best), 'wins', 'win')}"
    yield f"{winners} most queries by the paper's quality measure: {won[leader]}.", text


def _size(results: Tables, leader: str) -> Iterator[Conclusion]:
    name, (methods, references) = paper.title(leader), split_baselines(results["baselines"])
    leads, contests = {}, []
    for size, sized in results["equal_size"].groupby("size"):
        wins = wide(sized, "seed", "method", "wins")
        if entered_all(sized).get(leader, False):
            rivals = wins.drop(columns=leader)
            rival = rivals.mean().idxmax()
            leads[size] = (wins[leader] > rivals.max(axis=1)).all()
            contests.append(
                f"{wins[leader].mean():.0f} to {paper.title(rival)}'s {wins[rival].mean():.0f} at size {size}"
            )
    headline, text = "That measure rewards larger subspaces", ""
    if leads:
        held = [size for size, lead in leads.items() if lead]
        lost = [size for size, lead in leads.items() if not lead]
        if not lost:
            headline += f", but {name} also leads at equal size"
        elif held:
            headline += f", and at equal size {name} keeps its lead only at {plural(len(held), 'size')} {listed(held)}"
        else:
            headline += f", and at equal size {name} has no steady lead"
        text = f"With all held to one size, it wins {listed(contests)}. A steady lead is one at every seed. "
    yield (
        f"{headline}.",
        f"{text}{name}'s own answers average {methods.mean_size[leader]:.2f} features, and the others' at most "
        f"{methods.mean_size.drop(leader).max():.2f}. In its place, {references.mean_size['random']:.2g} features "
        f"picked at random would win {counted(round(methods.random_wins[leader]), 'query', 'queries')}. "
        "The features that are farthest out one by one match or beat any subspace of their size, with no search.",
    )


def _ties(results: Tables, leader: str) -> Iterator[Conclusion]:
    methods = split_baselines(results["baselines"])[0][["tied_answers", "queries"]].dropna().astype(int)
    if methods.tied_answers.sum():
        first = leader if methods.tied_answers.get(leader, 0) else methods.tied_answers.idxmax()
        tied, queries = methods.tied_answers[first], methods.queries[first]
        each = ", ".join(f"{paper.title(name)} {count}" for name, count in methods.tied_answers.items())
        yield (
            f"{tied} of {paper.title(first)}'s {counted(queries, 'answer')} {plural(tied, 'is a tie', 'are ties')}.",
            "Other subspaces have the same score, and the paper does not say which to take. We take the smallest, "
            f"and then the one with the first columns. Tied answers at the first seed: {each}.",
        )


def _subgroups(results: Tables) -> Iterator[Conclusion]:
    claims = results["claims"]
    rules = claims[claims.id.str.fullmatch(r"figure_\d_rule") & (claims.verdict != "not tested")]
    if len(rules):
        found = (rules.verdict == "holds").sum()
        yield (
            f"An exact search finds {found} of the {counted(len(rules), 'rule')} of Domínguez-Olmedo et al.",
            f"The best rules with one outlier hold for {'; '.join(rules.ours)}.",
        )


def _claims(results: Tables) -> Iterator[Conclusion]:
    claims = results["claims"]
    holds, fails = (claims.claim[claims.verdict == verdict] for verdict in ("holds", "fails"))
    tested = len(holds) + len(fails)
    if not tested:
        yield (
            "This run tests none of the papers' claims.",
            "They need the papers' datasets, methods and settings.",
        )
        return
    quoted = "; ".join(f"“{claim}”" for claim in fails)
    failed = f"{plural(len(fails), 'This fails', 'These fail')}: {quoted}. " if len(fails) else ""
    untested = f"Not tested: {len(claims) - tested} more." if tested < len(claims) else ""
    headline = f"{len(holds)} of the {counted(tested, 'claim')} tested {plural(len(holds), 'holds', 'hold')}."
    yield headline, failed + untested


def _extension(results: Tables) -> Iterator[Conclusion]:
    for name, aucs in results["extension_detection"].dropna(subset="auc").groupby("detector").auc:
        yield (
            f"whyodd's own detector, {name}, has a mean AUC of {aucs.mean():.3f} on {counted(len(aucs), 'dataset')}.",
            "It and its explanations are an extension: the tables show them, and no win or claim counts them.",
        )
