"""What every registered check promises."""

import math
from dataclasses import fields, is_dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from reference.visits import PARTS, SECRETS, faulty_visits, visits

from whyodd.checks.evidence import Evidence
from whyodd.checks.registry import CHECKS
from whyodd.model.storage import decode, encode
from whyodd.table.schema import Schema, type_table
from whyodd.table.typed import Role

pytestmark = pytest.mark.filterwarnings("error")
every_check = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.kind)

SURE = 6.5  # sigmas; weaker evidence may come and go with a sample or a tie
FRAME = faulty_visits()
TABLE = type_table(FRAME, **PARTS)
SCHEMA = Schema.of(TABLE)
LATER = faulty_visits(60, seed=1)

ODD_TABLES = {
    "five rows": FRAME.head(5),
    "two rows": FRAME.head(2),
    "all but one column constant": FRAME.loc[[0] * 40].reset_index(drop=True).assign(fell=FRAME.fell),
    "empty columns": FRAME.assign(weight=np.nan, ward=None, left=pd.NaT),
    "one value in a column": FRAME.assign(weight=FRAME.weight[:1], ward=FRAME.ward[:1], left=FRAME.left[:1]),
    "half empty": FRAME.mask(np.random.default_rng(0).random(FRAME.shape) < 0.5),
    "one measurement": FRAME[["weight"]],
    "one category": FRAME[["ward"]],
    "huge and tiny numbers": FRAME.assign(weight=FRAME.weight * 1e30, height=FRAME.height * 1e-30),
    "numbers as names": FRAME[["height", "weight", "sex"]].set_axis(range(3), axis=1),
}
NEW_TABLES = {
    "another export": LATER,
    "one record": LATER.loc[[52]],
    "absent columns": LATER.drop(columns=["height", "sex", "left", "patient", "site"]),
    "a further column": LATER.assign(pulse=70.5),
    "unseen levels": LATER.assign(ward="Maternity", site="Island", sex=LATER.sex.replace("M", "male")),
    "empty records": LATER.head(9).mask(np.ones((9, LATER.shape[1]), bool)).assign(record=LATER.record),
}


@cache
def fitted(check):
    return check.fit(TABLE, 0)


def found(learnt, table, new=False):
    why = learnt.idle(table)
    assert why is None or (isinstance(why, str) and why)
    return [] if why else list(learnt.find(table, new))


def assert_valid(evidence, check, table):
    rows, columns = range(table.rows), range(len(table.columns))
    for each in evidence:
        assert type(each) is Evidence
        assert each.kind == check.kind
        assert each.row is None or (type(each.row) is int and each.row in rows)
        assert each.column is None or (type(each.column) is int and each.column in columns)
        assert (each.row, each.column, each.group) != (None, None, None)
        assert type(each.strength) is float and 0 < each.strength < math.inf
        assert type(each.reason) is str and type(each.cause) is str and each.reason and each.cause
        assert not {"nan", "inf", "NaT"} & {word.strip(".,;:()") for word in each.reason.split()}
        assert "np." not in each.reason + each.cause
        assert not any(secret in each.cause for secret in SECRETS)
        assert type(each.context) is tuple and each.column not in each.context
        assert all(type(place) is int and place in columns for place in each.context)
        assert type(each.peers) is tuple and all(type(row) is int and row in rows for row in each.peers)
        assert each.group is None or type(each.group) is str
        assert each.expected is None or type(each.expected) in (float, str)
        if type(each.expected) is float:
            assert math.isfinite(each.expected) and table.columns[each.column].role == Role.MEASUREMENT
        if each.bounds is not None:
            low, high = each.bounds
            assert type(low) is type(high) is float and low <= high


def cells(evidence, table, rows=None, least=0):
    """Where the evidence points, by name and original row. A whole record's finding may name either twin."""
    return {
        (
            None if each.row is None else int(each.row if rows is None else rows[each.row]),
            table.columns[each.column].name,
            each.group,
        )
        for each in evidence
        if each.strength >= least and each.column is not None
    }


def plain(value):
    """Everything that a fitted check holds, as nested lists."""
    if is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in fields(value)]
    if isinstance(value, dict):
        return plain(list(value.items()))
    if isinstance(value, np.ndarray | list | tuple):
        return [plain(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    return value


def round_trip(learnt):
    return decode(encode(learnt), type(learnt))


def test_checks_are_told_apart():
    assert len({check.kind for check in CHECKS}) == len({check.looks_for for check in CHECKS}) == len(CHECKS)


@every_check
def test_evidence_is_valid_and_repeatable(check):
    before = [column.values.copy() for column in TABLE.columns]
    evidence = found(fitted(check), TABLE)
    assert_valid(evidence, check, TABLE)
    assert evidence == found(fitted(check), TABLE) == found(check.fit(TABLE, 0), TABLE)
    np.testing.assert_array_equal(before, [column.values for column in TABLE.columns])


@every_check
def test_a_clean_table_holds_no_sure_error(check):
    table = type_table(visits(seed=2), **PARTS)
    assert [each for each in found(check.fit(table, 0), table) if each.strength >= SURE] == []


@every_check
def test_the_order_of_rows_and_columns_does_not_matter(check):
    rows = np.random.default_rng(0).permutation(len(FRAME))
    table = type_table(FRAME.iloc[rows, ::-1].reset_index(drop=True), **PARTS)
    ours, theirs = found(fitted(check), TABLE), found(check.fit(table, 0), table)
    assert cells(ours, TABLE, least=SURE) <= cells(theirs, table, rows)
    assert cells(theirs, table, rows, least=SURE) <= cells(ours, TABLE)


@every_check
@pytest.mark.parametrize("name", ODD_TABLES)
def test_odd_tables(check, name):
    frame = ODD_TABLES[name]
    table = type_table(frame, **{part: column for part, column in PARTS.items() if column in frame})
    learnt = check.fit(table, 0)
    assert_valid(found(learnt, table), check, table)
    new = Schema.of(table).apply(frame.head(1))
    assert_valid(found(round_trip(learnt), new, new=True), check, new)


@every_check
@pytest.mark.parametrize("name", NEW_TABLES)
def test_a_saved_check_judges_new_tables_alike(check, name):
    table = SCHEMA.apply(NEW_TABLES[name].reset_index(drop=True))
    evidence = found(fitted(check), table, new=True)
    assert_valid(evidence, check, table)
    assert found(round_trip(fitted(check)), table, new=True) == evidence


@every_check
def test_a_fitted_check_holds_no_identifier(check):
    assert is_dataclass(check) and check.__dataclass_params__.frozen
    held = repr(plain(fitted(check)))
    assert not any(secret in held for secret in SECRETS)


@pytest.mark.parametrize("check", [each for each in CHECKS if each.row_by_row], ids=lambda check: check.kind)
def test_batches_give_the_same_evidence(check):
    batches = []
    for start in range(0, len(LATER), 110):
        table = SCHEMA.apply(LATER[start : start + 110].reset_index(drop=True))
        batches += [replace(each, row=each.row + start) for each in found(fitted(check), table, new=True)]
    whole = found(fitted(check), SCHEMA.apply(LATER), new=True)
    assert {(each.row, each.column, each.reason): each.strength for each in batches} == pytest.approx(
        {(each.row, each.column, each.reason): each.strength for each in whole}, rel=1e-4
    )


@pytest.mark.parametrize(
    "check", [each for each in CHECKS if hasattr(each, "survey")], ids=lambda check: check.kind
)
def test_a_survey_agrees_with_the_findings(check):
    survey = fitted(check).survey(TABLE, False)
    assert list(survey.evidence()) == found(fitted(check), TABLE)
    assert survey.strengths.shape == (TABLE.rows,) and np.isfinite(survey.strengths).all()
    rows, columns = (
        np.arange(0, TABLE.rows, 20),
        np.array([TABLE.find(name) for name in ("ward", "height", "weight")]),
    )
    described = survey.describe(rows, 1, columns)
    assert all(
        each.row in rows and len(each.context) <= 1 and set(each.columns) <= set(columns)
        for each in described
    )
