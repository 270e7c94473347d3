from functools import reduce
from operator import add

import numpy as np
import pytest
from reference.cohorts import courses, found, patients

from whyodd.checks.strata.batch import Batch
from whyodd.table.schema import Schema, type_table

pytestmark = pytest.mark.filterwarnings("error")

REFERENCE = patients(np.random.default_rng(0), 1500)


def later(rows, seed=1):
    return patients(np.random.default_rng(seed), rows)


def verdict(new, reference=REFERENCE):
    return {reference.columns[each.column]: each for each in found(Batch, reference, new)}


def changed(rows):
    frame = later(rows)
    return frame.drop(columns="dbp").assign(
        glucose=(frame.glucose / 18).round(1),
        sbp=frame.sbp + 14,
        crp=np.nan,
        ferritin=frame.ferritin.mask(frame.index % 2 == 0),
        sex=frame.sex.mask(frame.index % 10 == 3, "U"),
    )


def test_each_change_is_named():
    evidence = verdict(changed(300))
    assert {name: each.cause for name, each in evidence.items()} == {
        "dbp": "the column is missing",
        "glucose": "in another unit than the reference",
        "sbp": "higher than in the reference",
        "crp": "the column is empty",
        "ferritin": "emptier than in the reference",
        "sex": "new categories",
    }
    assert "1/18" in evidence["glucose"].reason and evidence["glucose"].peers == tuple(range(300))
    assert evidence["sex"].reason.endswith("in 30 records: 'U'.")


def test_other_shares_of_known_categories():
    frame = later(400)
    assert {name: each.cause for name, each in verdict(frame.assign(sex="F")).items()} == {
        "sex": "other shares than in the reference"
    }


def test_one_record_can_only_lack_columns():
    assert set(verdict(changed(1))) == {"dbp"}


def test_there_is_no_verdict_without_a_reference():
    assert not found(Batch, changed(300))


@pytest.mark.parametrize("rows", [1, 5, 12, 100, 5000])
def test_fair_samples_pass(rows):
    assert not any(verdict(later(rows, seed)) for seed in range(1, 16))


def test_a_few_patients_with_many_visits_pass():
    reference = courses(np.random.default_rng(0), 100, 20)
    assert not any(verdict(courses(np.random.default_rng(seed), 3, 20), reference) for seed in range(1, 11))


def test_a_significant_shift_that_does_not_matter_passes():
    frame = later(20_000)
    assert not verdict(frame.assign(sbp=frame.sbp + 3))


def test_rare_categories_are_expected_to_be_new():
    rng = np.random.default_rng(0)
    reference, new = (
        frame.assign(code=[f"c{each}" for each in rng.zipf(1.7, len(frame))])
        for frame in (REFERENCE, later(1500))
    )
    assert set(new.code) - set(reference.code)
    assert not found(Batch, reference, new, categorical="code")


def test_tallies_add_up_to_the_verdict_in_memory():
    table, frame = type_table(REFERENCE), changed(300)
    batch, schema = Batch.fit(table, 0), Schema.of(table)
    whole = schema.apply(frame)
    total = reduce(add, (batch.tally(schema.apply(frame[start : start + 37])) for start in range(0, 300, 37)))
    assert list(batch.judge(total, whole)) == list(batch.find(whole, new=True)) != []
