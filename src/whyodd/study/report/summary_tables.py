"""The claims and the checks of their solidity, as tables for reading."""

import pandas as pd

from whyodd._base.words import counted, listed
from whyodd.study.replication.timing import UNFINISHED
from whyodd.study.report import paper
from whyodd.study.report.exhibit import Exhibit, Printed
from whyodd.study.report.stored import Tables
from whyodd.study.report.wins import entered_all, mean_and_range, split_baselines


def summary_tables(results: Tables) -> dict[str, list[Exhibit]]:
    return {
        "claims": claims_tables(results["claims"]),
        "detectors": [ranks_table(results["detector_ranks"])],
        "published": [published_table(results["detection"], results["published_auc"])],
        "wins": [wins_table(results["wins_by_seed"])],
        "equal_size": [equal_size_table(results["equal_size"])],
        "baselines": [baselines_table(results["baselines"], results["extension_aspects"])],
        "speed": [speed_table(results["runtime"])],
    }


def claims_tables(claims: pd.DataFrame) -> list[Exhibit]:
    columns = [("", heading) for heading in ["Claim", "Paper", "Ours", "Verdict", "Rule"]]

    def row(line: pd.Series) -> list[Printed]:
        verdict = Printed(line.verdict, bold=line.verdict == "fails")
        return [Printed(line.claim), Printed(line.paper), Printed(line.ours), verdict, Printed(line.rule)]

    return [
        Exhibit(str(section), columns, [[row(line) for _, line in lines.iterrows()]])
        for section, lines in claims.groupby("section", sort=False)
    ]


def ranks_table(ranks: pd.DataFrame) -> Exhibit:
    low, high = ranks.best_on_min, ranks.best_on_max
    span = low.astype(str) + (" to " + high.astype(str)).where(high > low, "")
    columns = {
        "detector": ("Detector", ""),
        "mean_auc": ("Mean AUC", ".3f"),
        "mean_rank": ("Mean rank", ".2f"),
        "best_on": ("Datasets where best", ".0f"),
        "span": ("At single seeds", "s"),
    }
    datasets = counted(max(ranks.datasets, default=0), "labelled dataset")
    shown = ranks.assign(detector=ranks.detector.map(paper.title), span=span)
    return Exhibit.of(f"The detectors, on {datasets} that all of them finished.", shown, columns)


def published_table(detection: pd.DataFrame, published: pd.DataFrame) -> Exhibit:
    shown = published.merge(detection.query("detector == 'iforest'"), on="dataset").dropna(subset="auc")
    shown["gap"] = (shown.auc - shown.iforest_auc).round(6)
    columns = {
        "dataset": ("Dataset", ""),
        "auc": ("Ours", ".3f"),
        "iforest_auc": ("Published", ".3f"),
        "gap": ("Difference", "+z.3f"),
        "source": ("Source", ""),
    }
    caption = (
        "A check of our own, and no claim of the paper: iForest's AUC beside what others published, "
        f"{shown.gap.abs().mean():.3f} apart on average. They hold out test rows, and we fit and score all rows."
    )
    return Exhibit.of(caption, shown, columns)


def wins_table(by_seed: pd.DataFrame) -> Exhibit:
    lines = [
        {
            "method": paper.title(str(name)),
            "all": mean_and_range(own.wins, own.queries.max()),
            "first": own.wins.iloc[0],
            "common": mean_and_range(own.common_wins, own.common_queries.max()),
        }
        for name, own in by_seed.groupby("method", sort=False)
    ]
    columns = {"method": ("Method", ""), "all": ("Wins", "s"), "first": ("First seed", "d")}
    caption = f"Queries won{_over_seeds(by_seed)}. Tied methods all win."
    if 0 < by_seed.common_queries.sum() < by_seed.queries.sum():
        columns["common"] = ("On the datasets that the paper finished", "s")
        caption += f" The paper's RBeam and Beam did not finish {listed(paper.UNFINISHED_DATASETS)}."
    return Exhibit.of(caption, pd.DataFrame(lines), columns)


def equal_size_table(equal: pd.DataFrame) -> Exhibit:
    sizes = dict(list(equal.groupby("size")))

    def cells(method: str, sized: pd.DataFrame) -> list[Printed]:
        own, means = sized[sized.method == method], sized.groupby("method")[["wins", "mean_quality"]].mean()
        if own.empty:
            return [Printed(None)] * 2
        (wins, quality), whole = means.loc[method], entered_all(sized)
        entered = None if whole[method] else round(own.queries.mean())
        return [
            Printed(
                mean_and_range(own.wins, entered), "s", wins == means.wins[whole].max() and whole[method]
            ),
            Printed(round(quality, 4), ".3f", quality == means.mean_quality[whole].min() and whole[method]),
        ]

    rows = [
        [Printed(paper.title(name)), *(cell for sized in sizes.values() for cell in cells(name, sized))]
        for name in equal.method.unique()
    ]
    columns = [(counted(size, "feature"), label) for size in sizes for label in ("wins", "quality")]
    caption = (
        "The controlled comparison: a search enters its best subspace of each size, and an explainer its answer. "
        f"Wins of {counted(max(equal.queries, default=0), 'query', 'queries')}{_over_seeds(equal)}, "
        "and mean quality. The best of those that entered every query is in bold."
    )
    return Exhibit(caption, [("", "Method"), *columns], [rows])


def baselines_table(baselines: pd.DataFrame, extension: pd.DataFrame) -> Exhibit:
    methods, references = split_baselines(baselines)
    own = extension.groupby("method").agg(
        queries=("quality", "count"), mean_size=("size", "mean"), mean_quality=("quality", "mean")
    )
    titles = {"random": "Random features", "optimum": "The measure's optimum"}
    shown = pd.concat([methods.rename(paper.title), references.rename(titles), own.rename(paper.title)])
    columns = {
        "method": ("Method", ""),
        "queries": ("Queries", ".0f"),
        "wins": ("Wins", ".0f"),
        "random_wins": ("Random features in its place", ".0f"),
        "tied_answers": ("Answers that are ties", ".0f"),
        "mean_size": ("Mean size", ".2f"),
        "mean_quality": ("Mean quality", ".3f"),
        "at_optimum": ("Reaches the optimum", ".0f"),
    }
    caption = (
        "The answers at the first seed. An answer is a tie if other subspaces have the same score. The optimum is "
        f"the {references.mean_size['optimum']:.2g} features that are farthest out, each taken alone."
    )
    return Exhibit.of(caption, shown.reset_index(), columns)


def speed_table(runtime: pd.DataFrame) -> Exhibit:
    lines = [
        {
            "method": paper.title(str(name)),
            "total": round(own.cpu_seconds.sum(), 3) if (own.status == "ok").all() else UNFINISHED,
            "slowest": own.dataset[own.cpu_seconds.fillna(0).idxmax()],
            "note": own.note.iloc[0],
        }
        for name, own in runtime.groupby("method", sort=False)
    ]
    columns = {
        "method": ("Detector or method", ""),
        "total": ("CPU seconds", ",.2f"),
        "slowest": ("Slowest on", ""),
        "note": ("Note", ""),
    }
    caption = f"CPU time for one seed, summed over {counted(runtime.dataset.nunique(), 'dataset')}."
    caption += f" {UNFINISHED} marks a run that passed the time limit." * bool((runtime.status != "ok").any())
    return Exhibit.of(caption, pd.DataFrame(lines), columns)


def _over_seeds(table: pd.DataFrame) -> str:
    seeds = table.seed.nunique()
    return f", as the mean and range over {counted(seeds, 'seed')}" if seeds > 1 else ""
