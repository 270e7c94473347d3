"""A Parquet file, checked a batch at a time, gives what the same table gives in memory."""

import pandas as pd
import pytest
from reference.screening import cells, screening, some
from reference.visits import PARTS, faulty_visits, visits

import whyodd
from whyodd import InputError, api
from whyodd.model import streaming
from whyodd.reading import batches

ROWS = 1500


def export(seed):
    frame = screening(ROWS, seed)
    return frame.assign(
        clinic=pd.Series(["Riverside", "Hilltop", "Harbour"])
        .sample(ROWS, replace=True, random_state=seed)
        .array
    )


def faulty():
    frame = export(1)
    frame.loc[[0, 399, 400, ROWS - 1], "stature"] = 17.2
    frame.loc[some(frame, 0.02), "upper"] = 999
    frame.loc[[5, 900], "clinic"] = "Hiltop", "Riversde"
    frame.loc[1234, ["stature", "mass"]] = frame.loc[1234, ["mass", "stature"]].to_numpy(copy=True)
    return frame


@pytest.fixture(scope="module")
def model():
    return whyodd.fit(export(0))


@pytest.fixture
def parquet(tmp_path, monkeypatch):
    monkeypatch.setattr(api, "batches", lambda path: batches(path, rows=400))

    def write(frame):
        frame.to_parquet(tmp_path / "later.parquet")
        return tmp_path / "later.parquet"

    return write


CHANGES = {
    "cells": lambda frame: frame,
    "unit": lambda frame: frame.assign(warmth=(frame["warmth"] * 1.8 + 32).round(1)),
    "unit at first": lambda frame: frame.assign(
        sodium=frame["sodium"].mask(frame.index < 400, frame["sodium"] / 10)
    ),
    "recoded": lambda frame: frame.assign(clinic=frame["clinic"].str[:2] + "-7"),
    "new categories": lambda frame: frame.assign(clinic=frame["clinic"].mask(frame.index > 1000, "Airport")),
    "missing column": lambda frame: frame.drop(columns="sodium"),
    "empty at first": lambda frame: frame.assign(warmth=frame["warmth"].mask(frame.index < 800)),
    "text": lambda frame: frame.assign(sodium=frame["sodium"].astype(str).mask(frame.index == 777, "lost")),
}


def in_order(found):
    return found.sort_values(["row", "column", "problem"], ignore_index=True)


@pytest.mark.parametrize("change", CHANGES)
def test_a_stream_gives_what_memory_gives(model, parquet, change):
    frame = CHANGES[change](faulty())
    streamed = model.check(parquet(frame))
    assert cells(streamed) >= {(row, "stature") for row in (0, 399, 400, ROWS - 1)}
    pd.testing.assert_frame_equal(in_order(streamed), in_order(model.check(frame)))


def test_a_column_in_another_unit_is_one_finding_and_keeps_no_rows_in_memory(model, parquet, monkeypatch):
    monkeypatch.setattr(streaming, "BACKGROUND", 50)
    frame = export(1)
    frame["mass"], frame.loc[700, "sodium"] = (frame["mass"] * 2.2046).round(1), 14.1
    audit = api.audit(parquet(frame), reference=model)
    found = audit.to_frame().set_index("column")
    assert sorted(found.index) == ["mass", "sodium"] and "unit" in found["problem"]["mass"]
    assert audit.table.rows < 60


def test_rules_apply_to_every_batch(model, parquet):
    frame, rules = faulty(), {"columns": {"years": {"min": 26}}}
    streamed = model.check(parquet(frame), rules=rules)
    assert cells(streamed) >= {(row, "years") for row in frame.index[frame["years"] < 26]}
    pd.testing.assert_frame_equal(in_order(streamed), in_order(model.check(frame, rules=rules)))


def test_a_folder_is_read_in_the_order_of_its_files(model, tmp_path):
    frame = faulty()
    for part in range(3):
        frame[500 * part : 500 * part + 500].to_parquet(tmp_path / f"part-{part}.parquet")
    assert cells(model.check(str(tmp_path))) == cells(model.check(frame))


def test_a_stream_says_what_it_could_not_check(parquet):
    model, frame = whyodd.fit(visits(), **PARTS), faulty_visits(seed=1).astype({"glucose": str})
    audit = api.audit(parquet(frame), reference=model)
    assert audit.rows == len(frame)
    assert cells(audit.to_frame()) >= {(3, "glucose"), (11, "ward"), (52, "height"), (63, "weight")}
    assert "repeated records" in audit.unchecked and any("other visits" in each for each in audit.unchecked)
    assert not set(audit.checked) & set(audit.unchecked)


def test_a_file_without_rows_has_no_findings(model, parquet):
    assert model.check(parquet(export(1)[:0])).empty


def test_a_file_that_is_no_parquet_is_refused(model, tmp_path):
    export(1).to_csv(tmp_path / "later.csv")
    with pytest.raises(InputError, match="not a Parquet file"):
        model.check(tmp_path / "later.csv")
    with pytest.raises(InputError, match="no such file"):
        model.check(tmp_path / "absent.parquet")
