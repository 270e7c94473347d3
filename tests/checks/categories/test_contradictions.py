import numpy as np
import pandas as pd
import pytest
from reference.findings import findings

import whyodd
from whyodd.checks.categories.contradictions import Contradictions
from whyodd.table.schema import type_table


def survey(rows=1000, seed=0):
    random = np.random.default_rng(seed)
    male, smoker, denied = random.random((3, rows)) < [[0.5], [0.3], [0.15]]
    male[:5], smoker[:5], smoker[5:10], denied[:5] = True, False, True, True
    return pd.DataFrame(
        {
            "sex": np.where(male, "M", "F"),
            "pregnant": (~male & (random.random(rows) < 0.2)).astype(int),
            "smoker": np.where(smoker, "yes", "no"),
            "per_day": np.where(smoker, random.integers(1, 40, rows), np.nan),
            "claim": np.where(denied, "denied", "paid"),
            "payment": np.where(denied, 0, random.lognormal(5, 1, rows).round(2)),
            "weight": random.normal(75, 12, rows).round(1),
        }
    )


@pytest.mark.parametrize(
    ("rows", "column", "value", "cause"),
    [
        ([0, 1, 2], "pregnant", 1, "1 although sex is M"),
        ([0, 1, 2], "per_day", 12, "present although smoker is no"),
        ([5, 6], "per_day", np.nan, "empty although smoker is yes"),
        ([3, 4], "payment", 120.5, "not 0.00 although claim is denied"),
    ],
)
@pytest.mark.parametrize("against_reference", [False, True])
def test_an_answer_against_the_pattern(rows, column, value, cause, against_reference):
    frame = survey()
    frame.loc[rows, column] = value
    found = findings(Contradictions, *((survey(seed=1), frame) if against_reference else (frame,)))
    assert {cell: each.cause for cell, each in found.items()} == {(row, column): cause for row in rows}


def test_the_reason_counts_the_other_records():
    frame = survey()
    frame.loc[[0, 1], "per_day"] = 12
    others = (frame.smoker == "no").sum() - 1
    assert findings(Contradictions, frame)[0, "per_day"].reason == (
        f"per_day is 12 although smoker is no. Of the {others} other such records, only 1 has a value here."
    )


def test_the_question_is_blamed_if_all_its_follow_ups_disagree():
    frame = survey().assign(years=lambda frame: frame.per_day + 3, packs=lambda frame: frame.per_day / 20)
    frame.loc[[5, 6, 7], "smoker"] = "no"
    assert set(findings(Contradictions, frame)) == {(5, "smoker"), (6, "smoker"), (7, "smoker")}


def test_a_broken_block_is_one_finding():
    random = np.random.default_rng(0)
    block = random.normal(size=(600, 30))
    block[400:] = block[0, 7] = block[1, :12] = np.nan
    found = findings(Contradictions, pd.DataFrame(block).add_prefix("v"))
    assert sorted(row for row, _ in found) == [0, 1]
    assert (0, "v7") in found


def test_what_a_third_column_explains_is_no_finding():
    frame = survey(3000).assign(clinic=np.resize(["north", "south"], 3000))
    vapers = frame.index[frame.smoker == "no"][:12]
    frame.loc[vapers, "per_day"] = 5
    assert len(findings(Contradictions, frame)) == 12
    frame.loc[vapers, "clinic"] = "vaping study"
    assert findings(Contradictions, frame) == {}


def test_a_gap_is_no_news_where_every_column_has_some():
    frame = survey(3000)
    assert findings(Contradictions, frame.mask(np.random.default_rng(1).random(frame.shape) < 0.01)) == {}


def test_a_column_that_a_new_table_lacks_is_not_empty():
    assert findings(Contradictions, survey(), survey(seed=1).drop(columns="per_day")) == {}


def test_symptoms_that_go_together_are_no_rule():
    def symptoms(seed):
        random = np.random.default_rng(seed)
        severity = 0.85 * random.normal(size=(2000, 1)) + 0.53 * random.normal(size=(2000, 12))
        return pd.DataFrame((severity > random.uniform(-1, 2, 12)).astype(int)).add_prefix("symptom_")

    assert sum(bool(findings(Contradictions, symptoms(seed))) for seed in range(20)) <= 2


def test_a_spike_other_than_zero():
    random = np.random.default_rng(0)
    positive = np.arange(2000) % 10 == 9
    cycles = np.where(positive, random.normal(28, 5, 2000).round(2), 45)
    cycles[0] = 4.5
    frame = pd.DataFrame({"result": np.where(positive, "positive", "negative"), "cycles": cycles})
    assert {cell: each.expected for cell, each in findings(Contradictions, frame).items()} == {
        (0, "cycles"): 45
    }


def test_a_few_people_tick_two_races():
    races = pd.get_dummies(
        np.resize(["black", "white", "black", "asian", "native", "hispanic"], 1200), dtype=int
    )
    races.loc[races.index[races.black == 0][:14], "black"] = 1
    assert findings(Contradictions, races) == {}


def test_mixed_couples():
    random = np.random.default_rng(0)
    mother, other = random.choice(
        ["white", "black", "asian", "mexican"], (2, 1200), p=[0.6, 0.25, 0.08, 0.07]
    )
    frame = pd.DataFrame(
        {"race": mother, "partner_race": np.where(random.random(1200) < 0.08, other, mother)}
    )
    assert findings(Contradictions, frame) == {}


def panel(rows=2000):
    values = np.random.default_rng(0).normal(size=(rows, 4))
    values[rows // 2 :] = np.nan
    return pd.DataFrame(values, columns=["sodium", "urea", "albumin", "calcium"])


def test_a_block_is_one_problem_whichever_cell_is_missing():
    frame = panel()
    frame.loc[0, "sodium"] = frame.loc[1, "urea"] = frame.loc[2, "calcium"] = np.nan
    frame.loc[1500, "albumin"] = 0.5
    assert whyodd.check(frame).problem.value_counts().to_dict() == {
        "sodium, urea, albumin and 1 more: only some are filled in": 4
    }


def test_a_common_gap_in_a_block_is_a_missing_value():
    frame = panel()
    frame.loc[:14, "sodium"] = np.nan
    assert findings(Contradictions, frame) == {}


def test_a_contradiction_is_one_problem_whichever_cell_is_blamed():
    frame = survey().assign(years=lambda frame: frame.per_day + 3, packs=lambda frame: frame.per_day / 20)
    frame.loc[5, "smoker"], frame.loc[0, "per_day"] = "no", 12
    frame.loc[[1, 2], "years"] = frame.loc[[3, 4], "packs"] = 7
    found = findings(Contradictions, frame)
    ours, theirs = found[5, "smoker"], found[0, "per_day"]
    assert (ours.topic, ours.cause) == (theirs.topic, theirs.cause) == ((3,), "present although smoker is no")


def test_an_answer_to_a_skipped_question_shows_among_missing_answers():
    frame = survey()
    frame.loc[frame.index[frame.smoker == "yes"][-40:], "per_day"] = np.nan
    frame.loc[0, "per_day"] = 12
    assert set(findings(Contradictions, frame)) == {(0, "per_day")}


def test_a_habit_that_varies_between_clinics_is_no_rule():
    random = np.random.default_rng(0)
    clinic = random.choice(6, 6000, p=[0.5, 0.2, 0.1, 0.1, 0.05, 0.05])
    drive_in = random.random(6000) < np.array([0.998, 0.1, 0.2, 0.05, 0.4, 0.1])[clinic]
    frame = pd.DataFrame({"clinic": np.array(list("ABCDEF"))[clinic], "drive_in": drive_in.astype(int)})
    assert findings(Contradictions, frame) == {}


def test_a_true_value_may_equal_a_placeholder_amid_the_values():
    event = np.arange(1000) < 100
    day = np.where(event, np.random.default_rng(0).integers(100, 400, 1000), 259)
    day[0], day[999] = 259, 180
    frame = pd.DataFrame({"event": np.where(event, "yes", "no"), "day": day})
    assert set(findings(Contradictions, frame)) == {(999, "day")}


def test_a_pair_below_the_bar_is_still_described():
    frame = survey(300)[["sex", "pregnant"]]
    frame.loc[[0, 1], "pregnant"] = 1
    frame.loc[frame.index[frame.sex == "F"][:20], "pregnant"] = 1
    frame[[f"grade_{each}" for each in range(20)]] = np.random.default_rng(0).integers(5, size=(300, 20))
    table = type_table(frame)
    conflicts = Contradictions.fit(table, 0).survey(table, new=False)
    assert list(conflicts.evidence()) == []
    (hint,) = conflicts.describe(np.array([0]), 1)
    assert hint.reason.startswith("pregnant is 1 although sex is M.")
    assert hint.strength == conflicts.strengths[0] > 0
    assert (
        conflicts.describe(np.array([0]), 0) == conflicts.describe(np.array([0]), 1, np.array([1, 2])) == []
    )
