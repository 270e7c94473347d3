import json
import re
import subprocess
import sys
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from reference.clinic import PLANTED, clinic

from whyodd.cli import main
from whyodd.render.explain_text import strength


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    clinic().to_csv("clinic.csv", index=False)


def run(*arguments):
    return CliRunner().invoke(main, ["explain", *arguments], catch_exceptions=False)


def as_json(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def test_results_go_to_stdout_and_the_summary_to_stderr():
    result = run("clinic.csv")
    assert "Row 10 (patient_id P7030)\n  potassium is 8.5" in result.stdout
    assert len(re.findall("^Row ", result.stdout, re.M)) == 10
    assert "Ordinary." in result.stdout
    assert result.stderr.splitlines() == [
        "clinic.csv: 400 rows, 6 of 7 columns used.",
        "  Numbers: age, systolic, diastolic, potassium, testosterone",
        "  Categories: sex",
        "  Not used: patient_id (an ID)",
    ]


def test_an_order_that_is_not_by_strength_is_explained():
    assert "The order" not in run("clinic.csv").stdout
    assert "The order is the detector's" in run("clinic.csv", "--detector", "iforest").stdout
    table = clinic()
    table.loc[100:105, "age"] = 99999
    table.to_csv("codes.csv", index=False)
    assert "after three rows with one problem" in run("codes.csv").stdout


def test_thousands_of_new_records_are_ranked():
    records = pd.concat([clinic().iloc[100:]] * 8 + [clinic().iloc[[10]]])
    records["potassium"] += np.random.default_rng(0).normal(0, 0.05, len(records))  # so that none repeats
    records["age"] = np.random.default_rng(0).permutation(records["age"])
    records.to_csv("new.csv", index=False)
    assert [line["row"] for line in as_json("new.csv", "--reference", "clinic.csv", "--top", "1")] == [2400]


def test_csv_and_json_agree():
    lines = as_json("clinic.csv", "--top", "3")
    table = pd.read_csv(StringIO(run("clinic.csv", "--top", "3", "--format", "csv").stdout))
    assert {line["row"]: tuple(line["subspace"]) for line in lines} == PLANTED
    assert table["subspace"].tolist() == ["; ".join(line["subspace"]) for line in lines]
    for name in ("row", "patient_id", "score", "reason", "ordinary", "column"):
        assert table[name].tolist() == pytest.approx([line[name] for line in lines])


def test_a_european_export_gives_the_same_answer():
    text = "Übersicht;;\n\n" + clinic().to_csv(sep=";", decimal=",", index=False)
    Path("export.csv").write_bytes(text.encode("cp1252"))
    assert as_json("export.csv") == as_json("clinic.csv")


def test_records_by_row_and_by_id():
    lines = as_json("clinic.csv", "--rows", "30,3", "--record", "P7060,P7030")
    assert [line["row"] for line in lines] == [30, 3, 20, 10]


def test_a_numeric_id_with_gaps_and_repeats():
    frame = clinic()
    frame.assign(patient_id=(frame.index // 2 + 100).where(frame.index > 0)).to_csv("a.csv", index=False)
    lines = as_json("a.csv", "--record", "105")
    assert [(line["row"], line["patient_id"]) for line in lines] == [(10, 105), (11, 105)]


def test_the_label_is_shown_but_not_used():
    clinic().rename(columns={"potassium": "score"}).to_csv("a.csv", index=False)
    (line,) = as_json("a.csv", "--rows", "10", "--label", "score")
    assert (line["score (input)"], line["ordinary"]) == (8.5, True)


def test_a_reference_table():
    clinic().iloc[[20]].to_excel("new.xlsx", index=False)
    clinic().drop(index=20).to_parquet("known.parquet", index=False)
    (line,) = as_json("new.xlsx", "--reference", "known.parquet", "--report", "new.html")
    assert (line["patient_id"], tuple(line["subspace"])) == ("P7060", PLANTED[20])
    assert "compared with known.parquet" in Path("new.html").read_text("utf-8")


def test_a_method_of_the_paper():
    result = run(
        "clinic.csv", "--rows", "10", "--method", "density_z", "--max-size", "1", "--report", "a.html"
    )
    assert "potassium is 8.5" in result.stdout
    assert "Score by density_z: -" in result.stdout


def test_the_report_is_self_contained_and_names_only_its_records():
    frame = clinic().astype({"age": object})
    frame.loc[5, "age"] = "ask Dr Lee"
    frame.to_csv("a.csv", index=False)
    run("a.csv", "--rows", "10,20", "--report", "a.html")
    page, plots = re.subn(r'src="data:image/png;base64,[^"]+"', "", Path("a.html").read_text("utf-8"))
    assert plots == 2
    assert "potassium is 8.5" in page.partition("</table>")[0]
    assert set(re.findall(r"P7\d+", page)) == {"P7030", "P7060"}
    assert not re.search(r"Dr Lee|src=|https?:|<script|href=\"[^#]", page)


def test_users_text_stays_text():
    name = "=<b>K</b> $\\bad{$ \x1b[31m"
    frame = clinic().rename(columns={"potassium": name})
    frame.loc[10, "patient_id"] = "@SUM(1)<i>"
    frame.to_csv("a.csv", index=False)
    result = CliRunner().invoke(main, ["explain", "a.csv", "--rows", "10", "--report", "a.html"], color=True)
    assert result.exit_code == 0
    assert "\x1b[31m" not in result.output
    page = Path("a.html").read_text("utf-8")
    assert "&lt;b&gt;K" in page
    assert "<b>K" not in page
    assert "<i>" not in page
    line = pd.read_csv(StringIO(run("a.csv", "--rows", "10", "--format", "csv").stdout)).iloc[0]
    assert [line[column][:2] for column in ("patient_id", "subspace", "reason")] == ["'@", "'=", "'="]


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("", [], "empty"),
        ("a,b\n1,2\n3,5\n4,4\n", [], "Too few rows"),
        (None, ["--rows", "400"], "no row 400"),
        (None, ["--rows", "P7030"], "--record"),
        (None, ["--record", "P1"], "No record has 'P1' in patient_id"),
        (None, ["--rows", "1", "--top", "2"], "either"),
        (None, ["--top", "300"], "up to 200 records"),
        (None, ["--ignore", "aeg"], "Did you mean 'age'"),
        (None, ["--reference", "absent.csv"], "no such file"),
        (None, ["--report", "./clinic.csv"], "is an input file"),
        (None, ["--report", "absent/a.html"], "does not exist"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(content, arguments, message):
    if content is not None:
        Path("clinic.csv").write_text(content)
    before = Path("clinic.csv").read_bytes()
    result = run("clinic.csv", "--report", "a.html", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert message in line
    assert [path.name for path in Path().iterdir()] == ["clinic.csv"]
    assert Path("clinic.csv").read_bytes() == before


def test_a_link_to_the_input_is_refused_as_output():
    Path("link.html").symlink_to("clinic.csv")
    assert "is an input file" in run("clinic.csv", "--report", "link.html").stderr


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], ["numpy", "pandas"]),
        (["explain", "clinic.csv"], ["sklearn", "pyod", "scipy.stats", "matplotlib"]),
    ],
)
def test_heavy_libraries_stay_unloaded(arguments, heavy):
    code = f"import sys, whyodd.cli as c; c.main({arguments}, standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(loaded.splitlines()[-1].split()).isdisjoint(heavy)


def test_an_id_is_found_with_its_leading_zeros():
    frame = clinic().assign(patient_id=[f"{row // 2:03}" for row in range(400)])
    frame.to_csv("clinic.csv", index=False)
    assert [line["row"] for line in as_json("clinic.csv", "--record", "007,000")] == [14, 15, 0, 1]


def test_running_out_of_memory_is_one_line(monkeypatch):
    monkeypatch.setattr("whyodd.reading.delimited.read", lambda *_: bytearray(2**62))
    result = run("clinic.csv")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "Out of memory" in result.stderr


def test_the_strength_line_mentions_only_a_real_doubt():
    assert strength(7.06, 0.004, 0.99) == "Strength 7.1; top 0.4% of rows."
    assert strength(0.5, 0.8, 0.2) == (
        "Strength 0.5; 80% of rows are as odd or more; 20% sure that these columns are to blame."
    )
