"""A saved model. `PYTHONPATH=tests python tests/model/test_storage.py` writes the stored one anew.

Do that only until its format is released. After that, a new layout needs a new version and a new file.
"""

import pickle
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from reference.screening import cells, checked, finding
from reference.visits import PARTS, SECRETS, faulty_visits, visits

import whyodd
from whyodd import InputError

STORED = Path(__file__).with_name("format_1.whyodd")
HEADER = b"whyodd model\n1\n"


@pytest.fixture(scope="module")
def model():
    return whyodd.fit(visits(), **PARTS)


@pytest.fixture
def saved(model, tmp_path):
    model.save(tmp_path / "clinic.whyodd")
    return tmp_path / "clinic.whyodd"


def contents(path):
    return zlib.decompress(path.read_bytes().removeprefix(HEADER))


def test_a_model_of_format_1_loads_and_finds_planted_errors():
    assert STORED.read_bytes().startswith(HEADER)
    found = checked(faulty_visits(seed=1), reference=whyodd.load(STORED))
    assert cells(found) >= {(11, "ward"), (52, "height"), (63, "weight"), (86, "left")}
    assert finding(found, 52).expected == pytest.approx(visits(seed=1)["height"][52], rel=0.01)


def test_a_loaded_model_answers_as_the_fitted_one_and_as_its_table(model, saved):
    later, loaded = faulty_visits(seed=1), whyodd.load(str(saved))
    found = loaded.check(later)
    assert len(found) > 8
    pd.testing.assert_frame_equal(found, model.check(later))
    pd.testing.assert_frame_equal(found, whyodd.check(later, reference=visits(), **PARTS))
    pd.testing.assert_frame_equal(loaded.explain(later, top=20), model.explain(later, top=20))


def test_the_same_table_gives_the_same_file(saved, tmp_path):
    whyodd.fit(visits(), **PARTS).save(tmp_path / "again")
    used = whyodd.load(saved)
    used.check(faulty_visits())
    used.save(tmp_path / "used")
    assert saved.read_bytes() == (tmp_path / "again").read_bytes() == (tmp_path / "used").read_bytes()


def test_loading_unpickles_nothing(saved, monkeypatch):
    for name in ("load", "loads", "Unpickler"):
        monkeypatch.delattr(pickle, name)
    assert repr(whyodd.load(saved)) == "<whyodd model of 17 columns>"


@pytest.mark.parametrize("parts", [PARTS, {}], ids=["named", "guessed"])
@pytest.mark.parametrize("patients", [2, 8, 120])
def test_a_file_holds_no_identifier_or_note(patients, parts, tmp_path):
    whyodd.fit(visits(patients), **parts).save(tmp_path / "model")
    held = contents(tmp_path / "model")
    assert b"systolic" in held
    assert not [secret for secret in SECRETS if secret.encode() in held]


@pytest.mark.parametrize("rows", [40, 600])
def test_a_file_holds_no_whole_record_or_number_of_a_patient(rows, tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(100, 10, (rows, 8))).add_prefix("lab")
    frame["mrn"] = 10**8 + random.choice(10**8, rows, replace=False)
    whyodd.fit(frame).save(tmp_path / "model")
    held = contents(tmp_path / "model")

    def is_held(value):
        forms = (np.array(value, kind).tobytes() for kind in ("<f8", ">f8", "<f4"))
        return any(form in held for form in (*forms, repr(value).encode()))

    assert not frame.drop(columns="mrn").map(is_held).all(axis=1).any()
    assert not frame["mrn"].map(is_held).any()


DAMAGE = {
    "cut in half": lambda good: good[: len(good) // 2],
    "last byte lost": lambda good: good[:-1],
    "only a header": lambda good: HEADER,
    "no version": lambda good: HEADER[:-2],
    "version 0": lambda good: good.replace(b"\n1\n", b"\n0\n", 1),
    "one bit": lambda good: good[:900] + bytes([good[900] ^ 4]) + good[901:],
    "other contents": lambda good: HEADER + zlib.compress(b"\x80"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused(saved, damage):
    saved.write_bytes(DAMAGE[damage](saved.read_bytes()))
    with pytest.raises(InputError, match=r"clinic\.whyodd.*damaged"):
        whyodd.load(saved)


def test_a_newer_file_asks_for_an_upgrade(saved):
    saved.write_bytes(saved.read_bytes().replace(b"\n1\n", b"\n12\n", 1))
    with pytest.raises(InputError, match=r"format 12.*Upgrade"):
        whyodd.load(saved)


@pytest.mark.parametrize("other", [b"", b"a,b\n1,2\n", pickle.dumps({})])
def test_another_file_is_neither_loaded_nor_overwritten(model, saved, other):
    saved.write_bytes(other)
    with pytest.raises(InputError, match="no whyodd model"):
        whyodd.load(saved)
    if other:
        with pytest.raises(InputError, match="not overwritten"):
            model.save(saved)
        assert saved.read_bytes() == other


def test_a_model_replaces_a_model_or_an_empty_file_and_leaves_nothing_else(model, saved):
    good = saved.read_bytes()
    for before in (good[:99], b""):
        saved.write_bytes(before)
        model.save(saved)
        assert saved.read_bytes() == good
    assert list(saved.parent.iterdir()) == [saved]


def test_places_that_hold_no_file(model, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        whyodd.load(tmp_path / "absent")
    with pytest.raises(InputError, match="does not exist"):
        model.save(tmp_path / "absent" / "model")
    with pytest.raises(InputError, match="not overwritten"):
        model.save(tmp_path)


LABELS = {
    "numbers": lambda frame: frame.set_axis(range(frame.shape[1]), axis=1),
    "pairs": lambda frame: frame.set_axis(pd.MultiIndex.from_product([["v1"], frame.columns]), axis=1),
    "dates": lambda frame: frame.set_axis(pd.date_range("2020", periods=frame.shape[1]), axis=1),
    "true or false": lambda frame: frame.assign(sex=frame["sex"] == "M"),
    "ordered": lambda frame: frame.assign(band=pd.cut(frame["glucose"], [0, 90, 110, 999])),
    "nullable": lambda frame: frame.convert_dtypes(),
    "zoned": lambda frame: frame.assign(seen=frame["seen"].dt.tz_localize("UTC")),
}


@pytest.mark.parametrize("labels", LABELS)
def test_any_labels_and_types_survive(labels, tmp_path):
    earlier, later = (
        LABELS[labels](frame[["seen", "sex", "height", "glucose"]])
        for frame in (visits(40), visits(20, seed=1))
    )
    later.iloc[3, 2] *= 10
    fitted = whyodd.fit(earlier)
    fitted.save(tmp_path / "model")
    found = whyodd.load(tmp_path / "model").check(later)
    assert (3, later.columns[2]) in cells(found)
    pd.testing.assert_frame_equal(found, fitted.check(later))


if __name__ == "__main__":
    whyodd.fit(visits(), **PARTS).save(STORED)
