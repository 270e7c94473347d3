import numpy as np
import pandas as pd
import pytest
from reference.findings import findings

from whyodd.checks.categories.spelling import Misspellings

WARDS = ["Cardiology", "Neurology", "Oncology", "Intensive care"]


def labels(common, *rare):
    cells = [*rare, *np.resize(common, 800)]
    return pd.DataFrame({"kind": cells, "value": np.random.default_rng(0).normal(size=len(cells))})


@pytest.mark.parametrize(
    ("common", "typed", "meant"),
    [
        (WARDS, "Cardilogy", "Cardiology"),
        (WARDS, "Neurollogy", "Neurology"),
        (WARDS, "Onoclogy", "Oncology"),
        (WARDS, "Intensive csre", "Intensive care"),
        (WARDS, "Intensivecare", "Intensive care"),
        (WARDS, "Neurilogy", "Neurology"),
        (WARDS, "Cardi?l?gy", "Cardiology"),
        (["yes", "no"], "yse", "yes"),
        (["Evit100", "Evit200"], "Evti200", "Evit200"),
        (["ward a", "ward b"], "wadr b", "ward b"),
    ],
)
@pytest.mark.parametrize("against_reference", [False, True])
def test_a_slip_is_mended(common, typed, meant, against_reference):
    frame = labels(common, typed)
    found = findings(Misspellings, *((labels(common), frame.head(1)) if against_reference else (frame,)))
    assert {cell: each.expected for cell, each in found.items()} == {(0, "kind"): meant}


@pytest.mark.parametrize(
    ("common", "rare"),
    [
        (["inpatient ward a", "inpatient ward b"], "inpatient ward c"),
        (["Evit100", "Evit200"], "Evit300"),
        (["E11.9", "I10.0", "J45.9"], "E11.8"),
        (["stage I", "stage II"], "stage III"),
        (["hypertension", "diabetes"], "hypotension"),
        (["typical", "absent"], "atypical"),
        (["married", "single"], "unmarried"),
        (WARDS, "Urology"),
        (["HER2+", "unknown"], "HER2-"),
        (["2 days", "3 days", "never"], "1 day"),
        (["AL", "GA"], "AK"),
        (["ALT", "AST", "HDL", "LDL", "MCV", "MCH"], "ALP"),
    ],
)
def test_a_valid_label_that_looks_like_another(common, rare):
    assert findings(Misspellings, labels(common, rare), categorical="kind") == {}


def test_people_with_similar_names():
    names = [
        f"{first} {last}" for first in ("Maria", "Marie", "John", "Joan") for last in ("Miller", "Brown")
    ]
    assert (
        findings(Misspellings, labels(names, "Mario Miller", "Jon Brown").rename(columns={"kind": "name"}))
        == {}
    )


def test_double_slips_count_where_single_ones_abound():
    found = findings(Misspellings, labels(WARDS, "Crdilogy", "Onclogy", "Neurolgy", "Cardiologu"))
    assert found[0, "kind"].expected == "Cardiology"
