"""The claims and the checks of their solidity, as tables for reading."""

from collections.abc import Mapping

import pandas as pd

from whyodd.study.report import paper
from whyodd.study.report.stored import Tables
from whyodd.study.report.typeset import Cell, Table


def _table(caption: str, frame: pd.DataFrame, columns: Mapping[str, tuple[str, str]]) -> Table:
    """`columns` gives each shown column its heading and format."""
    rows = [
        [Cell(line[name], spec) for name, (_, spec) in columns.items()] for line in frame.to_dict("records")
    ]
    return Table(caption, [("", heading) for heading, _ in columns.values()], [rows])


def _span(low: pd.Series, high: pd.Series) -> pd.Series:
    return low.astype(str) + (" to " + high.astype(str)).where(high > low, "")


def claims_tables(claims: pd.DataFrame) -> list[Table]:
    headings = ["Claim", "Paper", "Ours", "Verdict", "Rule"]
    return [
        Table(
            str(section),
            [("", heading) for heading in headings],
            [
                [
                    [
                        *map(Cell, (line.claim, line.paper, line.ours)),
                        Cell(line.verdict, bold=line.verdict == "fails"),
                        Cell(line.rule),
                    ]
                    for line in lines.itertuples()
                ]
            ],
        )
        for section, lines in claims.groupby("section", sort=False)
    ]


def ranks_table(results: Tables) -> Table:
    ranks = results["detector_ranks"]
    shown = ranks.assign(
        detector=ranks.detector.map(paper.title), span=_span(ranks.best_on_min, ranks.best_on_max)
    )
    columns = {
        "detector": ("Detector", ""),
        "mean_auc": ("Mean AUC", ".3f"),
        "mean_rank": ("Mean rank", ".2f"),
        "best_on": ("Datasets where best", ".0f"),
        "span": ("At single seeds", "s"),
    }
    return _table("The detectors, on the labelled datasets that all of them finished.", shown, columns)


def published_table(results: Tables) -> Table:
    ours = results["detection"].query("detector == 'iforest'")
    shown = results["published_auc"].merge(ours, on="dataset").eval("gap = auc - iforest_auc")
    columns = {
        "dataset": ("Dataset", ""),
        "auc": ("Ours", ".3f"),
        "iforest_auc": ("Published", ".3f"),
        "gap": ("Difference", "+.3f"),
        "source": ("Source", ""),
    }
    caption = (
        "iForest's AUC beside what others published. They hold out test rows, and we fit and score all rows."
    )
    return _table(caption, shown, columns)


def baselines_table(results: Tables) -> Table:
    spread = results["wins_by_seed"].groupby("method").wins
    table = results["baselines"].set_index("method").assign(span=_span(spread.min(), spread.max()))
    equal = table.equal_queries.max()
    extension = (
        results["extension_aspects"]
        .groupby("method")
        .agg(queries=("quality", "count"), mean_size=("size", "mean"), mean_quality=("quality", "mean"))
    )
    titles = {"random": "Random features", "optimum": "The measure's optimum"}
    shown = (
        pd.concat([table, extension]).rename(lambda name: titles.get(name) or paper.title(name)).reset_index()
    )
    columns = {
        "method": ("Method", ""),
        "queries": ("Queries", ".0f"),
        "wins": ("Wins", ".0f"),
        "span": ("Over seeds", "s"),
        "random_wins": ("Random features in its place", ".0f"),
        "equal_wins": (f"Wins at equal size, of {equal:.0f}", ".0f"),
        "mean_size": ("Mean size", ".2f"),
        "mean_quality": ("Mean quality", ".3f"),
        "at_optimum": ("Finds the optimum", ".0f"),
    }
    caption = (
        "Wins at the first seed, with every finished run counted; tied methods all win. The seeds vary SiNNE's "
        "draws, with the queries and the other methods' answers fixed. Equal size means that all methods chose "
        "the same number of features. The optimum is the features that are farthest out, each taken alone."
    )
    return _table(caption, shown, columns)


def head_to_head_table(results: Tables) -> Table:
    """The method with most wins against each rival."""
    leader = results["wins"].set_index("method").wins.idxmax()
    duels = results["head_to_head"].query("method == @leader")
    outcomes = ["better", "tied", "worse"]
    rows = [
        [Cell(paper.title(str(rival))), *(Cell(count, "d") for count in lines[outcomes].to_numpy().ravel())]
        for rival, lines in duels.groupby("rival", sort=False)
    ]
    columns = [
        (f"{size.capitalize()} subspace", outcome) for size in duels.its_size.unique() for outcome in outcomes
    ]
    caption = f"{paper.title(leader)}'s quality against each rival's, by the size of its subspace beside the rival's."
    return Table(caption, [("", "Rival"), *columns], [rows])


def rules_table(subgroups: pd.DataFrame) -> Table:
    shown = subgroups[subgroups.featured.astype(bool)]
    columns = {
        "dataset": ("Dataset", ""),
        "max_conditions": ("Limit", "d"),
        "rule": ("Rule", ""),
        "support": ("Support", ","),
        "covered": ("Covered", ","),
        "confidence": ("Confidence", ".1%"),
    }
    return _table(
        "The leading rules at each limit on their conditions. tables/subgroups.csv has them all.",
        shown,
        columns,
    )
