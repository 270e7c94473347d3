import json
import re
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from reference.visits import faulty_visits, visits

import whyodd
from whyodd.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    faulty_visits().to_csv("visits.csv", index=False)
    visits().to_csv("clean.csv", index=False)
    Path("rules.yaml").write_text("columns: {weight: {max: 200}}")


def run(*arguments, command="check"):
    return CliRunner().invoke(main, [command, *arguments], catch_exceptions=False)


def page(path):
    """Its text, and the number of its plots."""
    return re.subn(r'src="data:image/png;base64,[^"]+"', "", Path(path).read_text("utf-8"))


def test_csv_json_and_the_library_agree():
    found = whyodd.check(whyodd.read_table("visits.csv"), rules="rules.yaml")
    options = ["visits.csv", "--rules", "rules.yaml", "--format"]
    table = pd.read_csv(StringIO(run(*options, "csv").stdout), dtype={"row": "Int64"})
    lines = json.loads(run(*options, "json").stdout, parse_constant=pytest.fail)
    assert list(table) == list(lines[0]) == [*found, "patient", "seen"]
    for name in ("problem", "row", "reason"):
        assert table[name].equals(found[name].astype(table[name].dtype))
        assert pd.Series([line[name] for line in lines], dtype=table[name].dtype).equals(table[name])
    line = next(line for line in lines if line["row"] == 63)
    assert (line["row"], line["column"], float(line["value"]), line["patient"]) == (
        63,
        "weight",
        999,
        "PAT-00012",
    )


def test_fail_has_a_status_of_its_own():
    options = ["visits.csv", "--rules", "rules.yaml"]
    runs = [
        options,
        [*options, "--fail"],
        ["absent.csv", "--fail"],
        [*options, "--fial"],
        ["clean.csv", "--fail"],
    ]
    assert [run(*each).exit_code for each in runs] == [0, 3, 1, 2, 0]


def test_no_findings_are_an_empty_list():
    assert json.loads(run("clean.csv", "--format", "json").stdout) == []
    assert pd.read_csv(StringIO(run("clean.csv", "--format", "csv").stdout)).empty
    assert run("clean.csv", "--queries", "q.xlsx", "--report", "a.html").exit_code == 0
    assert "No findings in 600 rows." in page("a.html")[0]


def test_the_page_has_a_plot_per_problem_and_names_only_its_records():
    result = run("visits.csv", "--rules", "rules.yaml", "--report", "a.html", "--format", "csv")
    found = pd.read_csv(StringIO(result.stdout))
    text, plots = page("a.html")
    assert plots == found.problem.nunique()
    assert "PAT-00012" in set(re.findall(r"PAT-\w+", text)) <= set(found.patient)
    assert not re.search(r"Zebedee|src=|https?:|<script|href=\"[^#]", text)


def test_a_heading_shows_the_least_revealing_identifier_or_all_that_are_asked_for():
    frame = faulty_visits().drop(columns=["patient", "note"])
    frame.insert(0, "phone", [f"555-01{row:03}" for row in frame.index])
    frame.to_csv("a.csv", index=False)
    options = ["a.csv", "--rules", "rules.yaml"]
    assert f"Row 63 (record {frame.record[63]})" in run(*options).stdout
    assert "555-" not in run(*options).stdout
    asked = f"Row 63 (phone 555-01063, ward {frame.ward[63]}, record {frame.record[63]})"
    assert asked in run(*options, "--id", "phone,ward,record").stdout
    assert asked in run("a.csv", "--rows", "63", "--id", "phone,ward,record", command="explain").stdout


def test_users_text_stays_text():
    name = "=<b>K</b> $\\bad{$ \x1b[31m"
    frame = faulty_visits().rename(columns={"weight": name})
    frame.loc[60:64, "patient"] = "a;=1+1<i>"
    frame.to_csv("a.csv", index=False)
    Path("rules.yaml").write_text(json.dumps({"columns": {name: {"max": 200}}}))
    options = ["check", "a.csv", "--rules", "rules.yaml", "--report", "a.html", "--queries", "q.csv"]
    assert "\\x1b[31m" in (output := CliRunner().invoke(main, options, color=True).output)
    assert "\x1b[31m" not in output
    assert "&lt;b&gt;K" in (text := page("a.html")[0])
    assert not re.search("<b>K|<i>", text)
    for written in (Path("q.csv").read_text("utf-8"), run(*options[1:4], "--format", "csv").stdout):
        assert "a;'=1+1" in written
        assert not re.search(r'(?m)(^|[,;])"?=', written)


def test_answered_queries_leave_every_output():
    options = ["visits.csv", "--rules", "rules.yaml"]
    run(*options, "--queries", "q.csv")
    sent = pd.read_csv("q.csv").assign(answer="right")
    sent.to_csv("q.csv", index=False)
    result = run(*options, "--answered", "q.csv", "--fail", "--report", "a.html")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"No open findings in 601 rows. {len(sent)} answered quer")
    assert page("a.html")[1] == 0
    assert whyodd.check(whyodd.read_table("visits.csv"), rules="rules.yaml", answered="q.csv").empty


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--queries", "visits.csv"], "is an input file"),
        (["--queries", "clean.csv"], "not a query list"),
        (["--queries", "q.pdf"], ".xlsx or .csv"),
        (["--queries", "absent/q.csv"], "does not exist"),
        (["--queries", "q.csv", "--report", "q.csv"], "different names"),
        (["--answered", "clean.csv"], "not a list from --queries"),
        (["--report", "rules.yaml"], "another kind of file"),
        (["--rules", "absent.yaml"], "absent.yaml"),
        (["--site", "stie"], "Did you mean 'site'"),
        (["--reference", "absent.whyodd"], "no such file"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(arguments, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run("visits.csv", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
