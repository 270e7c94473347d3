"""The tables of the target `entry_errors`, from the stored answers."""

from collections.abc import Mapping

import pandas as pd

from whyodd.study.entry_errors.marking import MEASURES
from whyodd.study.entry_errors.planting import MISTAKES

RANKED = ["p_at_n", "right_cell"]
ALL = "all"


def means(marks: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Each measure per group, averaged over seeds and then tables. Repairs are few, so they are pooled."""
    per_table = marks.groupby(list(dict.fromkeys([*by, "table"])), sort=False)[RANKED].mean()
    pooled = marks.groupby(by, sort=False)["repaired"].mean()
    return per_table.groupby(by, sort=False).mean().assign(repaired=pooled)


def best_settings(marks: pd.DataFrame) -> pd.DataFrame:
    """Of the methods called "Name, setting", keep each name's setting with the highest P@n."""
    scores = means(marks, ["method"])["p_at_n"].fillna(0)
    return marks[marks["method"].isin(scores.groupby(scores.index.str.split(", ").str[0]).idxmax())]


def breakdown(marks: pd.DataFrame, by: str) -> pd.DataFrame:
    """Every measure of auto, and then P@n of the other methods that rank rows."""
    scores = means(marks, ["method", by])
    ours = scores.loc["auto"]
    others = scores["p_at_n"].dropna().unstack("method", sort=False).drop(columns="auto")
    return ours.add_prefix("auto ").join(others.add_suffix(" p_at_n"))


def check_scores(counts: pd.DataFrame) -> pd.DataFrame:
    totals = counts.groupby("table", sort=False).sum()
    scores = pd.DataFrame(
        {
            "recall": totals["rows_found"] / totals["wrong_rows"],
            "precision": totals["true_findings"] / totals["findings"],
            "precision of new findings": totals["true_new_findings"] / totals["new_findings"],
        }
    ).join(counts.groupby("table")[["untouched_problems", "untouched_findings"]].first())
    return _with_mean(scores)


def fault_scores(counts: pd.DataFrame) -> pd.DataFrame:
    totals = counts.groupby(["fault", "table"], sort=False)[["planted", "found", "other_findings"]].sum()
    return totals.assign(recall=totals["found"] / totals["planted"])


def history_gain(marks: pd.DataFrame) -> pd.DataFrame:
    scores = means(marks, ["table", "method"])["p_at_n"].unstack(sort=False)
    return scores.assign(gain=scores["with_history"] - scores["without"])


def alarm_rates(counts: pd.DataFrame) -> pd.DataFrame:
    alarms = counts.assign(found=counts["findings"] > 0, at_site=counts["site_findings"] > 0)
    return (
        pd.concat([alarms, alarms.assign(family=ALL)])
        .groupby("family", sort=False)
        .agg(
            tables=("found", "size"),
            with_any_finding=("found", "mean"),
            with_a_site_finding=("at_site", "mean"),
            most_findings=("findings", "max"),
        )
    )


def _with_mean(scores: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([scores, scores.mean().to_frame("mean").T]).rename_axis(scores.index.name)


def summarise(raw: Mapping[str, pd.DataFrame], titles: Mapping[str, str]) -> dict[str, pd.DataFrame]:
    """`raw` holds what each module gave, by the module's name."""
    marks = best_settings(pd.concat([raw["explained"], raw["rivals"], raw["configured"]]))
    marks = marks.replace({"method": dict(titles)})
    tables = {
        "summary": means(marks, ["method"])[MEASURES],
        "by_table": breakdown(marks, "table"),
        "by_kind": breakdown(marks, "kind").reindex(list(MISTAKES)),
        "findings": check_scores(raw["checked"]),
        "history": history_gain(raw["history"]),
        "record_faults": fault_scores(raw["fault_cases"]),
        "clean_tables": alarm_rates(raw["false_alarms"]),
        "hospital": raw["hospital"].set_index("errors"),
    }
    return {name: table.round(3).reset_index() for name, table in tables.items()}
