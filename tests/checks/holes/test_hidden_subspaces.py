"""A row whose values are each common is found, with just the columns that make it odd."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import checked

import whyodd
from whyodd.model.explainer import Explainer
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.matches import jaccard
from whyodd.study.recovery.peers import features_of
from whyodd.study.recovery.planted_sets import read_hics
from whyodd.study.replication.metrics import auc


def signs(rows, size, seed=0):
    """The first `size` columns have a positive product, except in the last row."""
    values = np.random.default_rng(seed).uniform(-1, 1, (rows, 7))
    values[:, 0] = np.abs(values[:, 0]) * np.sign(values[:, 1:size].prod(axis=1))
    values[-1, :size] = -0.6, *[0.6] * (size - 1)
    return pd.DataFrame(values.round(3), columns=list("abcdefg"))


def recovery(table):
    explainer = Explainer(features_of(table).table())
    found = explainer.explain(table.queries)
    overlap = np.mean([jaccard(each.statements[0].subspace, *table.truth[each.row]) for each in found])
    return overlap, auc(table.is_anomaly, explainer.detect("subspace"))


@pytest.mark.parametrize("family", FAMILIES)
def test_recovers_each_family(family):
    overlap, area = recovery(generate(FAMILIES[family], seed=11))
    assert overlap >= 0.9 and area >= 0.97


def test_recovers_hics_with_100_features(mirror):
    stem = mirror / "synth_multidim_100_000"
    table = read_hics(stem.with_suffix(".arff"), stem.with_suffix(".info")).shuffled(np.random.default_rng(0))
    overlap, area = recovery(table)
    assert overlap >= 0.95 and area >= 0.98


@pytest.mark.parametrize(("rows", "size"), [(1000, 3), (2000, 4), (30_000, 3)])
def test_an_interaction_that_no_pair_shows(rows, size):
    first, second = whyodd.explain(signs(rows, size), top=2).itertuples()
    assert (first.row, first.subspace) == (rows - 1, tuple("abcd"[:size]))
    assert (first.ordinary, second.ordinary) == (False, True)


def test_the_middle_of_a_ring_is_a_finding():
    random = np.random.default_rng(0)
    angle, values = random.uniform(0, 2 * np.pi, 1000), random.normal(size=(1000, 5))
    values[:, :2] = 5 + np.c_[np.cos(angle), np.sin(angle)] + 0.05 * values[:, :2]
    values[7, :2] = 5.05, 4.95
    found = checked(pd.DataFrame(values.round(3), columns=["east", "north", *"xyz"]))
    assert found["row"].tolist() == [7]
    assert "east is 5.05" in found["reason"][0] and "north is 4.95" in found["reason"][0]


def test_a_model_finds_a_hole_in_one_record(tmp_path):
    frame = signs(1000, 3)
    whyodd.fit(frame[:-1]).save(tmp_path / "model")
    model = whyodd.load(tmp_path / "model")
    assert checked(frame.iloc[-1], reference=model)["kind"].tolist() == ["combination"]
    assert checked(frame.iloc[-1].to_dict() | {"a": 0.6}, reference=model).empty
    assert checked(frame.iloc[-1].to_dict() | {"b": None}, reference=model).empty


def test_a_row_just_off_a_curved_surface():
    random = np.random.default_rng(0)
    values = random.uniform(-1, 1, (1000, 8))
    values[:, 2] = values[:, 0] ** 2 - values[:, 1] ** 2 + 0.03 * random.normal(size=1000)
    values[0, :3] = 0.6, 0.6, 0.3
    (line,) = whyodd.explain(values, top=1).itertuples()
    assert (line.row, line.subspace) == (0, (0, 1, 2))


@pytest.mark.parametrize("step", [1e-6, 1.5], ids=["exact", "rounded"])
def test_the_fringes_of_clusters_are_ordinary(step):
    random = np.random.default_rng(1)
    values = random.normal(0, 3, (4, 10))[random.integers(4, size=1000)] + random.normal(size=(1000, 10))
    assert checked(np.rint(values / step))["row"].nunique() <= 2
