"""The round, with a stand-in for the checks: every cell of 900 or more is a finding."""

import csv
import datetime
import shutil
import subprocess
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from whyodd import InputError
from whyodd.checks.evidence import Evidence
from whyodd.model.audit import Audit
from whyodd.model.weighing import gather, weigh
from whyodd.render.queries import Round
from whyodd.table.schema import type_table

CODED = [5, 17, 40, 41]
SHAPES = {
    "an ID": (lambda rows: {"patient_id": [f"00{7 * row + 100}" for row in rows]}, {"id": "patient_id"}),
    "no ID": (lambda rows: {}, {}),
    "a running number": (lambda rows: {"patient_id": rows + 1}, {"id": "patient_id"}),
    "visits": (
        lambda rows: {"patient": [f"P{row % 20}" for row in rows], "visit": rows // 20},
        {"subject": "patient", "time": "visit"},
    ),
    "visits without a time": (
        lambda rows: {"patient": [f"P{row // 4}" for row in rows]},
        {"subject": "patient"},
    ),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(count=100, shape="an ID"):
    """A longer export starts with the rows of a shorter one."""
    cells = np.random.default_rng(0).normal([170, 75, 120, 100], 9, (count, 4)).round(1)
    frame = pd.DataFrame(cells, columns=["height", "weight", "systolic", "glucose"])
    frame.loc[CODED, "glucose"] = 999
    return frame.assign(**SHAPES[shape][0](np.arange(count)))


def go_round(frame, answered=None, queries=None, shape="an ID", more=()):
    """The labels in the frame's index of the rows that are still queried."""
    table = type_table(frame.reset_index(drop=True), **SHAPES[shape][1])
    evidence = [
        Evidence("code", int(row), table.find(name), 9.0, f"{name} is too high.", "too high", expected=100.0)
        for name in frame.columns.intersection(["weight", "glucose"])
        for row in np.flatnonzero(frame[name] >= 900)
    ]
    left = Round.prepare(answered, queries).close(
        Audit(table, gather(table, weigh([*evidence, *more])), [], {})
    )
    found = [each for problem in left.problems for each in problem.findings]
    return sorted((each.group if each.row is None else frame.index[each.row] for each in found), key=str)


def answer(path, answers, column="answer"):
    """By row, or by site."""
    book = openpyxl.load_workbook(path)
    header, *lines = book["Queries"].rows
    names = [cell.value for cell in header]
    place = 1 + (names.index(column) if column in names else len(names))
    book["Queries"].cell(1, place, column)
    for line in lines:
        about = line[names.index("row")].value or line[names.index("site")].value
        if about in map(str, answers):
            book["Queries"].cell(line[0].row, place, answers[int(about) if about.isdigit() else about])
    book.save(path)


def sheets(path):
    return pd.read_excel(path, sheet_name=None, engine="openpyxl", dtype=str, keep_default_na=False)


def shuffled(frame):
    return frame.sample(frac=1, random_state=1)


def test_the_list():
    frame = export().assign(site="North")
    frame.loc[17, "patient_id"] = '=HYPERLINK("x")'
    go_round(frame, queries="q.xlsx")
    (sheet,) = sheets("q.xlsx").values()
    assert list(sheet) == [
        "problem",
        "record",
        "row",
        "site",
        "field",
        "value",
        "expected",
        "reason",
        "answer",
        "key",
    ]
    assert sheet.iloc[0, :3].tolist() == ["glucose: too high", "00135", "5"]
    assert (float(sheet.value[0]), float(sheet.expected[0]), set(sheet.answer)) == (999, 100, {""})
    cell = openpyxl.load_workbook("q.xlsx").active["B3"]
    assert (cell.value, cell.data_type) == ('=HYPERLINK("x")', "s")


@pytest.mark.parametrize("shape", SHAPES)
def test_an_answer_lasts_until_the_value_changes(shape):
    go_round(export(100, shape), queries="q.xlsx", shape=shape)
    answer("q.xlsx", {5: "right", 17: "right", 40: "right"})
    later = export(160, shape)
    later.loc[17, "glucose"] = 998
    later.loc[[4, 125, 145], "glucose"] = 999  # the same value at other visits of row 5's patient
    later = shuffled(later.assign(added=np.arange(160) % 7))
    assert set(go_round(later.iloc[:, ::-1], "q.xlsx", shape=shape)) == {4, 17, 41, 125, 145}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_answer_outlasts_the_correction_of_another_cell(shape):
    frame = export(100, shape)
    go_round(frame.assign(weight=frame.weight.mask(frame.index == 5, 950)), queries="q.xlsx", shape=shape)
    answer("q.xlsx", {5: "see the chart"})
    assert go_round(shuffled(frame), "q.xlsx", shape=shape) == [17, 40, 41]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_answer_on_a_corrected_record_closes_no_other(shape):
    go_round(export(100, shape), queries="q.xlsx", shape=shape)
    answer("q.xlsx", {40: "corrected"})
    later = export(160, shape)
    later.loc[[40, 42, 120], "glucose"] = 101, 999, 999
    assert set(go_round(later, "q.xlsx", shape=shape)) == {5, 17, 41, 42, 120}


def test_an_id_finds_a_record_whose_other_cells_were_edited():
    go_round(export(), queries="q.xlsx")
    answer("q.xlsx", {5: "right"})
    assert 5 not in go_round(export().assign(height=1.7).drop(columns="systolic"), "q.xlsx")


def test_a_running_number_may_be_handed_out_anew():
    shape = "a running number"
    go_round(export(100, shape), queries="q.xlsx", shape=shape)
    answer("q.xlsx", {40: "right"})
    later = export(100, shape).iloc[1:].assign(patient_id=range(1, 100))  # row 41 now has row 40's number
    assert go_round(later, "q.xlsx", shape=shape) == [17, 41, 5]


def test_a_first_visit_is_recognised_once_there_are_more():
    go_round(export(100, "visits").iloc[:20], queries="q.xlsx", shape="no ID")
    answer("q.xlsx", {5: "right"})
    assert go_round(shuffled(export(100, "visits")), "q.xlsx", shape="visits") == [17, 40, 41]


def test_an_answer_closes_one_of_several_identical_rows():
    frame = export(shape="no ID").iloc[[*range(5), 5, 5]].reset_index(drop=True)
    go_round(frame, queries="1.xlsx", shape="no ID")
    answer("1.xlsx", {5: "right"})
    assert len(go_round(frame, "1.xlsx", "2.xlsx", "no ID")) == 1
    answer("2.xlsx", {5: "right", 6: "right"})
    assert len(go_round(pd.concat([frame, frame.tail(1)]), "2.xlsx", shape="no ID")) == 1


def test_a_site_stays_answered_as_its_numbers_drift():
    def site(name, cause):
        return Evidence("site", None, 0, 8.0, "It differs.", cause, group=name)

    go_round(export(), queries="q.xlsx", more=[site("A", "higher by 12.5"), site("B", "higher by 9")])
    answer("q.xlsx", {"A": "another device"})
    later = [site("A", "higher by 14"), site("B", "higher by 9"), site("A", "rounded")]
    assert go_round(export(), "q.xlsx", more=later)[4:] == ["A", "B"]


def test_either_of_two_repeated_records_may_be_the_one_queried():
    def repeat(row, twin):
        return [Evidence("repeat", row, None, 8.0, "It repeats.", "repeated", peers=(twin,))]

    go_round(export(), queries="q.xlsx", more=repeat(90, 2))
    answer("q.xlsx", {90: "twins"})
    assert 2 not in go_round(export(), "q.xlsx", more=repeat(2, 90))
    assert 3 in go_round(export(), "q.xlsx", more=repeat(3, 2))


@pytest.mark.parametrize("written", [0, False, "NA", "n/a", "-", datetime.date(2025, 1, 2)])
def test_anything_is_an_answer_but_a_blank(written):
    go_round(export(), queries="q.xlsx")
    answer("q.xlsx", {5: written, 17: " "})
    assert go_round(export(), "q.xlsx") == [17, 40, 41]


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), (",", "utf-8-sig"), ("\t", "utf-16")])
def test_a_list_as_a_spreadsheet_saves_it(separator, encoding):
    go_round(export(), queries="q.csv")
    lines = pd.read_csv("q.csv").assign(
        answer=["geprüft;\nja", None, "ok", None], by="Zoë"
    )  # drops the zeros
    text = (
        lines.rename(columns=str.title)
        .iloc[::-1, ::-1]
        .to_csv(sep=separator, index=False, lineterminator="\r\n")
    )
    Path("q.csv").write_bytes(f"Queries for March\r\n\r\n{text}".encode(encoding))
    assert go_round(shuffled(export(130)), "q.csv", "next.xlsx") == [17, 41]
    new = sheets("next.xlsx")
    assert new["Answered"][["answer", "By"]].to_numpy().tolist() == [["ok", "Zoë"], ["geprüft;\nja", "Zoë"]]
    assert new["Queries"][["answer", "By"]].to_numpy().tolist() == [["", "Zoë"]] * 2


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_list_that_libreoffice_has_saved(tmp_path):
    go_round(export(), queries="q.xlsx")
    answer("q.xlsx", {5: "1/2"})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "ods", "q.xlsx"], check=True, timeout=120
    )
    assert go_round(shuffled(export()), "q.ods") == [17, 40, 41]


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_answers_are_carried_from_list_to_list(suffix):
    go_round(export(), queries="1.xlsx")
    answer("1.xlsx", {5: "=right", 17: "- corrected"})
    book = openpyxl.load_workbook("1.xlsx")
    book.active["I2"].data_type = "s"
    book.save("1.xlsx")
    later = export(130)
    later.loc[17, "glucose"] = 99
    for _ in range(2):  # the same command may be run again
        go_round(later, "1.xlsx", f"2.{suffix}")
    assert go_round(later, [f"2.{suffix}", "1.xlsx"], "3.csv") == [40, 41]
    with Path("3.csv").open(encoding="utf-8-sig") as file:
        assert [line["answer"] for line in csv.DictReader(file)] == ["", "", "'=right", "'- corrected"]
    assert go_round(later, "3.csv") == [40, 41]


@pytest.mark.parametrize("column", ["answer", "my notes"])
@pytest.mark.parametrize("answered", [None, "q.xlsx"])
def test_a_list_that_was_written_in_is_never_overwritten(column, answered):
    for _ in range(2):
        go_round(export(), queries="q.xlsx")
    answer("q.xlsx", {5: "right"}, column)
    before = Path("q.xlsx").read_bytes()
    with pytest.raises(InputError, match="never overwritten"):
        go_round(export(), answered, "q.xlsx")
    assert Path("q.xlsx").read_bytes() == before


def test_an_answer_without_its_key_is_kept_and_mentioned():
    go_round(export(), queries="q.xlsx")
    answer("q.xlsx", {5: "right"})
    answer("q.xlsx", {5: "oops"}, "key")
    assert "1 answer has a missing or damaged key" in Round.prepare("q.xlsx").notes()[0]
    assert 5 in go_round(export(), "q.xlsx", "next.xlsx")
    assert sheets("next.xlsx")["Answered"].answer.tolist() == ["right"]


@pytest.mark.parametrize(
    ("answered", "queries", "message"),
    [
        ("absent.xlsx", None, "no such file"),
        ("data.csv", None, "columns 'answer' and 'key'"),
        ("broken.xlsx", None, "damaged"),
        (None, "data.csv", "not a query list"),
        (None, "q.xls", "ends in .xlsx or .csv"),
    ],
)
def test_other_files_are_refused(answered, queries, message):
    export().to_csv("data.csv")
    Path("broken.xlsx").write_text("no workbook")
    with pytest.raises(InputError, match=message):
        Round.prepare(answered, queries)


def test_a_stray_cell_far_from_the_list_costs_nothing():
    go_round(export(), queries="q.xlsx")
    answer("q.xlsx", {5: "right"})
    book = openpyxl.load_workbook("q.xlsx")
    book.active["XFD900000"] = "x"
    book.save("q.xlsx")
    assert go_round(export(), "q.xlsx") == [17, 40, 41]


def test_an_answer_on_one_new_category_does_not_cover_the_next():
    def new(count, name):
        return [Evidence("batch", None, 0, 8.0, f"New in {count} records: {name!r}.", "new categories")]

    go_round(export(), queries="q.csv", more=new(30, "W1"))
    pd.read_csv("q.csv").assign(answer="right").to_csv("q.csv")
    assert go_round(export(), "q.csv", more=new(45, "W1")) == []
    assert go_round(export(), "q.csv", more=new(45, "W2")) == [None]
