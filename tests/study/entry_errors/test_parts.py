"""The parts that call whyodd, on small generated tables, through to the tables and the figure."""

import numpy as np
import pandas as pd
import pytest

from whyodd.study.entry_errors import checked, explained, false_alarms, fault_cases, history, hospital, rivals
from whyodd.study.entry_errors.clean_tables import GENERATORS
from whyodd.study.entry_errors.errors_figure import plot_entry_errors
from whyodd.study.entry_errors.summaries import summarise


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("tables"), np.random.default_rng(0)
    pig, week = np.divmod(np.arange(300), 10)
    start = rng.normal(25, 3, 30)[pig]
    weights = {"Start": start, "Weight": start + 6 * week + rng.normal(0, 1, 300)}
    pigs = pd.DataFrame(
        {"Pig": 4600 + pig, "Time": week, **weights, "Feed": 9 + 15 * week + rng.normal(0, 1, 300)}
    )
    pigs.round(1).to_csv(folder / "pigs.csv", index_label="rownames")
    clean = pd.DataFrame({"ward": np.resize(["cardiology", "maternity", "surgery"], 300), "age": pig + 30})
    clean.to_csv(folder / "clean.csv", index=False)
    clean.loc[7, "ward"] = "matxrnity"
    clean.to_csv(folder / "dirty.csv", index=False)
    files = {"dietox": folder / "pigs.csv"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "SUBJECTS", {"dietox": "Pig"})
        patch.setattr(
            fault_cases, "CASES", [case for case in fault_cases.CASES if case[0] == "dates reversed"]
        )
        patch.setattr(false_alarms, "GENERATORS", {"normal": GENERATORS["normal"]})
        parts = explained, checked, history, rivals, fault_cases, false_alarms
        raw = {part.__name__.rpartition(".")[2]: part.run(files, [0]) for part in parts}
    raw["hospital"] = hospital.run(
        {f"hospital_{name}": folder / f"{name}.csv" for name in ("clean", "dirty")}, [0]
    )
    raw["configured"] = raw["rivals"].query("method == 'Robust z-score'").assign(method="mine")
    return summarise(raw, {"mine": "Mine"})


def test_auto_finds_blames_and_repairs_errors_in_a_table_this_regular(tables):
    scores = tables["summary"].set_index("method")
    assert (scores.loc["auto"] >= 0.75).all()
    assert scores.at["auto", "p_at_n"] > scores.at["Robust z-score", "p_at_n"] == scores.at["Mine", "p_at_n"]
    assert tables["by_kind"]["auto p_at_n"].mean() == pytest.approx(scores.at["auto", "p_at_n"], abs=1e-3)
    assert tables["history"].at[0, "with_history"] == scores.at["auto", "p_at_n"]


def test_the_findings_of_check_are_counted(tables):
    assert tables["findings"].at[0, "recall"] >= 0.75
    assert tables["record_faults"].loc[0, ["planted", "found"]].tolist() == [5, 5]
    assert tables["hospital"].loc[0, ["wrong_cells", "recall", "repaired"]].tolist() == [1, 1, 1]
    assert tables["clean_tables"]["tables"].tolist() == [3, 3]


def test_the_figure_shows_the_summary(tables):
    figure = plot_entry_errors(tables["summary"], tables["by_table"], tables["by_kind"])
    assert [bar.get_width() for bar in figure.axes[0].patches] == sorted(tables["summary"]["p_at_n"])
