import numpy as np
import pandas as pd
import pytest

import whyodd
from whyodd.table.schema import type_table

RANDOM = np.random.default_rng(0)
WHERE = RANDOM.integers(1, 13, 600)
PEOPLE = pd.DataFrame({"zr": RANDOM.normal(70, 9, 600).round(1), "zs": RANDOM.choice(["F", "M"], 600)})
SERIES = [f"S{number:02}" for number in WHERE]


def site(frame):
    table = type_table(frame)
    return None if table.site is None else table.columns[table.site].name


@pytest.mark.parametrize("labels", [SERIES, [chr(64 + number) for number in WHERE]])
def test_a_series_of_labels_is_a_site(labels):
    assert site(PEOPLE.assign(zq=labels)) == "zq"


@pytest.mark.parametrize("name", ["centro", "Prüfzentrum", "hôpital", "Standort"])
def test_plain_numbers_need_a_name(name):
    assert (site(PEOPLE.assign(**{name: WHERE})), site(PEOPLE.assign(zq=WHERE))) == (name, None)


def test_or_ids_that_begin_with_them():
    assert site(PEOPLE.assign(zq=WHERE, zt=[f"T{at:02}-{row:04}" for row, at in enumerate(WHERE)])) == "zq"


def test_tests_answers_and_visits_are_no_sites():
    assert site(PEOPLE.assign(zq=SERIES, zr=PEOPLE.zr * WHERE)) is None
    assert site(PEOPLE.assign(zq=SERIES, zt=SERIES[::-1])) is None
    assert site(PEOPLE.assign(zq=SERIES, patient_id=np.arange(600) // 6)) is None


def test_a_real_trial_under_neutral_names(mirror):
    frame = whyodd.read_table(mirror / "tables" / "opt.csv")
    assert site(frame.set_axis([f"v{place}" for place in range(frame.shape[1])], axis=1)) == "v2"
