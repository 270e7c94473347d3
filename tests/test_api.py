import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from reference.clinic import PLANTED, TYPICAL, clinic
from scipy.sparse import csr_matrix

import whyodd
from whyodd import InputError


def reasons(result):
    return dict(zip(result["row"], result["subspace"], strict=True))


def test_the_positional_parameters():
    def positional(function):
        parameters = inspect.signature(function).parameters.values()
        return [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]

    assert positional(whyodd.check) == positional(whyodd.fit) == ["data"]
    assert positional(whyodd.detect) == ["data", "detector", "seed"]
    assert positional(whyodd.explain) == ["data", "rows", "method", "max_size", "seed"]
    assert positional(whyodd.score_subspaces) == ["data", "rows", "subspaces", "method", "seed"]


def test_the_top_rows_are_the_planted_ones_with_their_reasons():
    frame = clinic()
    result = whyodd.explain(frame, top=3)
    assert reasons(result) == PLANTED
    assert list(result)[:5] == ["row", "subspace", "score", "quality", "reason"]
    assert not result["ordinary"].any()
    assert result.set_index("row")["reason"][10].startswith("potassium is 8.50, above the usual range")
    pd.testing.assert_frame_equal(frame, clinic())


def test_check_lists_the_planted_cells_and_nothing_ordinary():
    frame = clinic()
    found = whyodd.check(frame.set_axis(range(1000, 1400)))
    assert sorted(found["row"]) == list(PLANTED)
    assert all(line.column in PLANTED[line.row] for line in found.itertuples())
    assert [float(line.value) for line in found.itertuples() if line.column == "potassium"] == [8.5]
    assert found["strength"].is_monotonic_decreasing and found["group"].isna().all()
    pd.testing.assert_frame_equal(frame, clinic())


def test_an_all_clear_has_the_same_columns():
    found, clear = whyodd.check(clinic()), whyodd.check(clinic().drop(index=list(PLANTED)))
    assert clear.empty and clear.dtypes.equals(found.dtypes)
    assert " ".join(clear) == "problem kind row column value group expected strength reason"


def test_explain_names_the_cell_and_the_value_that_would_fit():
    frame = clinic()
    frame.loc[TYPICAL, "systolic"] = 12.5
    (line,) = whyodd.explain(frame, TYPICAL).itertuples()
    assert (line.column, line.expected) == ("systolic", 125)


def test_an_ordinary_row_is_called_ordinary():
    (line,) = whyodd.explain(clinic(), TYPICAL).itertuples()
    assert line.ordinary
    assert line.reason.startswith("Ordinary.")
    assert line.share > 0.2


def test_rows_are_positions_in_the_order_asked():
    frame = clinic().set_index("patient_id")
    assert whyodd.explain(frame, np.array([30, 10, 30]))["row"].tolist() == [30, 10, 30]
    assert list(whyodd.explain(frame, [])) == list(whyodd.explain(frame, [1]))


def test_an_array_gives_positions():
    result = whyodd.explain(clinic().iloc[:, 2:].to_numpy(), [10, 20])
    assert result["subspace"].tolist() == [(3,), (1, 2)]
    assert result["reason"][0].startswith("column 3 is 8.5")


def test_a_second_reason():
    frame = clinic()
    frame.loc[20, "age"] = 300
    (line,) = whyodd.explain(frame, [20]).itertuples()
    assert {line.subspace, *line.other_subspaces} == {("age",), PLANTED[20]}
    assert len(line.other_reasons) == 1


HAZARDS = {
    "duplicates": lambda frame: pd.concat([frame, frame.iloc[[TYPICAL] * 100]]),
    "constant": lambda frame: frame.assign(site=1, country="FR"),
    "offset": lambda frame: frame.assign(systolic=frame["systolic"] + 1e9),
    "code": lambda frame: frame.assign(diastolic=frame["diastolic"].mask(frame.index == 99, 99999)),
    "gaps": lambda frame: frame.assign(systolic=frame["systolic"].mask(frame.index % 7 == 0)),
}


@pytest.mark.parametrize("hazard", HAZARDS)
def test_flaws_elsewhere_leave_the_answers_alone(hazard):
    result = whyodd.explain(HAZARDS[hazard](clinic()), top=4)
    assert reasons(result).items() >= PLANTED.items()


@pytest.mark.parametrize("method", ["auto", "sinne"])
def test_a_missing_cell_is_never_the_reason(method):
    frame = clinic()
    frame.loc[10, "potassium"] = np.nan
    frame.loc[11, "sex":] = np.nan
    result = whyodd.explain(frame, [10, 11], method)
    assert "potassium" not in result["subspace"][0]
    assert result["subspace"][1] == ()
    assert "no values" in result["reason"][1]
    if method == "auto":
        assert result["ordinary"].all()


def test_any_detector_picks_the_rows():
    from pyod.models.knn import KNN

    frame = clinic()
    for detector in ("ecod", KNN(n_neighbors=3)):
        expected = np.argsort(-whyodd.detect(frame, detector), kind="stable")[:4]
        assert whyodd.explain(frame, top=4, detector=detector)["row"].tolist() == expected.tolist()


def test_the_subspace_detector():
    assert set(np.argsort(whyodd.detect(clinic(), "subspace"))[-3:]) == set(PLANTED)


@pytest.mark.parametrize("method", ["auto", "density_z"])
def test_the_score_of_a_reason_is_that_of_its_subspace(method):
    frame = clinic()
    frame.loc[11, "potassium"] = np.nan
    (line,) = whyodd.explain(frame, [10], method, max_size=1).itertuples()
    scores = whyodd.score_subspaces(frame, [10, 11], [line.subspace, ("age",)], method)
    assert line.subspace == ("potassium",)
    assert scores[0, 0] == pytest.approx(line.score, rel=1e-5)
    assert np.isnan(scores).tolist() == [[False, False], [True, False]]


@pytest.mark.parametrize("form", [lambda row: row.to_frame().T, dict, pd.Series, np.array])
def test_a_new_record_against_a_reference(form):
    frame = clinic()
    result = whyodd.explain(form(frame.iloc[20]), reference=frame.drop(index=20))
    assert reasons(result) == {0: PLANTED[20]}


@pytest.mark.parametrize("options", [{}, {"detector": "knn"}, {"method": "density_z", "max_size": 1}])
def test_new_records_are_ranked(options):
    frame = clinic()
    result = whyodd.explain(frame.iloc[[TYPICAL, 10, 41]], top=1, reference=frame.iloc[50:], **options)
    assert reasons(result) == {1: PLANTED[10]}


def test_a_category_that_the_reference_lacks():
    frame = clinic()
    (text,) = whyodd.explain(frame.iloc[[TYPICAL]].assign(sex="X"), reference=frame)["reason"]
    assert "sex is X" in text


def test_columns_can_be_set_aside():
    result = whyodd.explain(clinic(), [10], ignore="potassium")
    assert result["ordinary"][0]
    assert "potassium (ignored)" in result.attrs["summary"][3]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda frame: whyodd.explain(frame, [400]), "no row 400: rows run from 0 to 399"),
        (lambda frame: whyodd.explain(frame, [-1]), "no row -1"),
        (lambda frame: whyodd.explain(frame, ["17"]), "whole number.*not '17'"),
        (lambda frame: whyodd.explain(frame, [True, False]), "whole number.*not True"),
        (lambda frame: whyodd.explain(frame, (frame["age"] > 50)[::-1]), "another order"),
        (lambda frame: whyodd.find_subgroups(frame, (frame["age"] > 50)[::-1]), "another order"),
        (lambda frame: whyodd.explain(frame, top=1.5), "whole number"),
        (lambda frame: whyodd.explain(frame, [1], max_size=1.5), "cannot be 1.5"),
        (lambda frame: whyodd.explain(frame, [1], seed=None), "The seed"),
        (lambda frame: whyodd.detect(frame, seed=2**40), "The seed"),
        (lambda frame: whyodd.detect(frame, 3), "A detector is a name"),
        (lambda frame: whyodd.detect(csr_matrix(np.eye(20))), "sparse"),
        (lambda frame: whyodd.read_table(Path(__file__).with_name("reference")), "folder"),
        (lambda frame: whyodd.explain(frame, [1], "sine"), "Did you mean 'sinne'"),
        (lambda frame: whyodd.explain(frame, [1], max_size=0), "at least one column"),
        (lambda frame: whyodd.explain(frame, top=0), "at least one row"),
        (lambda frame: whyodd.explain(frame.head(4), [1]), "Too few rows"),
        (lambda frame: whyodd.check(frame, subjet="patient_id"), "Did you mean 'subject'"),
        (lambda frame: whyodd.check(frame, subject="patient"), "Did you mean 'patient_id'"),
        (lambda frame: whyodd.check(frame, seed=-1), "The seed"),
        (lambda frame: whyodd.check("table.csv"), "read_table"),
        (lambda frame: whyodd.explain("table.csv"), "DataFrame or a 2-D array"),
        (lambda frame: whyodd.explain([1, 2], reference=frame), "2 columns and the reference 7"),
        (lambda frame: whyodd.detect(frame, "iforrest"), "Did you mean 'iforest'"),
        (lambda frame: whyodd.score_subspaces(frame, [1], [("aeg",)], "auto"), "Did you mean 'age'"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(InputError, match=message):
        call(clinic())


def test_rows_may_be_a_mask():
    frame = clinic().set_axis(range(1000, 1400))
    assert whyodd.explain(frame, frame["potassium"] > 8)["row"].tolist() == [10]
