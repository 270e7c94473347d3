"""Fit once, and check single records and later batches."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import cells, checked, screening

import whyodd
from whyodd import InputError

FORMS = {
    "dict": dict,
    "Series": pd.Series,
    "frame": lambda record: pd.DataFrame([record], index=[77]),
    "list of values": lambda record: list(record.values()),
    "list of dicts": lambda record: [record],
    "text": lambda record: {name: str(value) for name, value in record.items()},
    "another order": lambda record: dict(reversed(record.items())) | {"remark": "fasting"},
}


@pytest.fixture(scope="module")
def model():
    return whyodd.fit(screening())


@pytest.fixture
def record():
    return screening(seed=1).iloc[0].to_dict()


@pytest.mark.parametrize("form", FORMS)
def test_one_record(model, record, form):
    assert model.check(FORMS[form](record)).empty
    wrong = FORMS[form](record | {"mass": round(10 * record["mass"])})
    (found,), (line,) = model.check(wrong).itertuples(), model.explain(wrong).itertuples()
    assert (found.row, found.column, found.expected) == (0, "mass", record["mass"])
    assert (line.row, line.column, line.expected, line.reason) == (0, "mass", found.expected, found.reason)
    assert line.share == pytest.approx(1 / 601)


@pytest.mark.parametrize(("column", "value"), [("mass", "heavy"), ("mass", np.inf), ("gender", "womn")])
def test_a_cell_of_another_kind_is_a_finding(model, record, column, value):
    assert cells(checked(record | {column: value}, reference=model)) == {(0, column)}
    assert not model.explain(record | {column: value})["ordinary"][0]


@pytest.mark.parametrize("nothing", [None, np.nan, pd.NA, ""])
def test_an_empty_cell_hides_no_error(model, record, nothing):
    found = checked(record | {"mass": nothing, "gender": nothing, "waist": 950}, reference=model)
    assert cells(found) == {(0, "waist")}


def test_a_record_is_judged_as_it_is_in_a_batch(model):
    later = screening(40, seed=1)
    later.loc[:9, "sodium"] = 14.1
    alone = pd.concat(model.check(later.iloc[row]) for row in range(12))
    assert sorted(alone["reason"]) == sorted(model.check(later).query("row < 12")["reason"])
    assert len(alone) == 10


def test_faults_in_the_fitted_table_are_not_learnt(record):
    frame = screening()
    frame.loc[:39, "upper"] = 999
    assert cells(whyodd.fit(frame).check(record | {"upper": 999})) == {(0, "upper")}


def test_a_like_batch_passes(model):
    assert sum(len(model.check(screening(200, seed))) > 0 for seed in range(1, 11)) <= 2


CHANGES = {
    "missing": ("sodium", lambda frame: frame.drop(columns="sodium")),
    "empty": ("sodium", lambda frame: frame.assign(sodium=None)),
    "higher": ("sodium", lambda frame: frame.assign(sodium=frame["sodium"] + 3)),
    "unit": ("mass", lambda frame: frame.assign(mass=(frame["mass"] * 2.2046).round(1))),
    "new categories": ("gender", lambda frame: frame.replace({"man": "1", "woman": "2"})),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_in_a_whole_batch_is_one_finding(model, change):
    column, changed = CHANGES[change]
    found = checked(changed(screening(200, seed=1)), reference=model)
    (verdict,) = found[found["row"].isna()].itertuples()
    assert verdict.column == column and change in verdict.problem
    assert len(found) <= 3


def test_no_records_have_no_findings(model):
    assert model.check(screening()[:0]).empty


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: whyodd.fit(screening(4)), "Too few rows"),
        (lambda model: whyodd.check(screening(), reference=screening(2)), "Too few rows"),
        (lambda model: whyodd.fit(screening(), ignor="mass"), "Did you mean 'ignore'"),
        (lambda model: whyodd.fit(screening(), seed=-1), "The seed"),
        (lambda model: whyodd.check(screening(), reference=model, ignore="mass"), "when you fit it"),
        (lambda model: whyodd.check(screening(), reference=model, ignor="mass"), "Did you mean 'ignore'"),
        (
            lambda model: whyodd.check(screening(), reference=model, ignore=np.array([1, 2])),
            "when you fit it",
        ),
        (lambda model: whyodd.check(screening(), reference="clinic.whyodd"), "whyodd.load"),
        (lambda model: whyodd.explain(screening(), 0, "sinne", reference=model), "need the table itself"),
        (lambda model: model.explain(screening().drop(columns="mass")), "lack 1 .* 'mass'"),
        (lambda model: model.check([1, 2]), "2 columns and the reference 10"),
    ],
)
def test_bad_calls(model, call, message):
    with pytest.raises(InputError, match=message):
        call(model)


def test_no_other_finding_silences_a_rule(model):
    later = screening(200, seed=1)
    later["mass"], later.loc[3, "stature"] = (later["mass"] * 2.2046).round(1), 1712
    rules = {"columns": {"mass": {"max": 200}, "stature": {"max": 230}}}
    broken = model.check(later, rules=rules).query("kind == 'rule'")
    assert cells(broken) == {(3, "stature"), *((row, "mass") for row in later.index[later["mass"] > 200])}
    assert len(broken) > 10
