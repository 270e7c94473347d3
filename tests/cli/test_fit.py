import json
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from reference.visits import visits

from whyodd.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    visits().to_csv("known.csv", index=False)
    new = visits(seed=1)
    new.loc[[7, 590], "glucose"] = 1010
    new.to_csv("new.csv", index=False)
    assert run("fit", "known.csv", "--output", "clinic.whyodd").exit_code == 0


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def as_json(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


@pytest.mark.parametrize("command", ["check", "explain"])
def test_a_model_stands_for_its_table(command):
    Path("renamed").write_bytes(Path("clinic.whyodd").read_bytes())
    by_table, by_model = (
        [(line["row"], line["reason"]) for line in as_json(command, "new.csv", "--reference", reference)]
        for reference in ("known.csv", "renamed")
    )
    assert by_table == by_model
    assert {row for row, _ in by_model[:2]} == {7, 590}


@pytest.mark.parametrize("command", ["check", "explain"])
def test_one_record_against_a_model_has_a_page(command):
    pd.read_csv("new.csv").iloc[[7]].to_csv("one.csv", index=False)
    run(command, "one.csv", "--reference", "clinic.whyodd", "--report", "a.html")
    assert "glucose is 1010" in (page := Path("a.html").read_text("utf-8"))
    assert "data:image/png" in page


@pytest.mark.parametrize("reference", ["known.csv", "clinic.whyodd"])
def test_the_verdict_on_a_batch(reference):
    assert "No difference was found" in run("check", "new.csv", "--reference", reference).stdout
    new = visits(seed=1).drop(columns="fell")
    new.assign(weight=(new.weight * 2.2046).round(1)).to_csv("new.csv", index=False)
    verdict = run("check", "new.csv", "--reference", reference, "--report", "a.html").stdout.split("\n\n")[0]
    assert all(word in verdict for word in ("differs from the reference", "weight", "fell"))


def test_a_large_parquet_folder_is_streamed(monkeypatch):
    monkeypatch.setattr("whyodd.cli.compared.STREAMED_FROM", 100)
    monkeypatch.setattr("whyodd.model.streaming.BACKGROUND", 50)
    Path("parts").mkdir()
    new = pd.read_csv("new.csv")
    for part in (0, 1):
        new[300 * part : 300 * (part + 1)].to_parquet(f"parts/{part}.parquet", index=False)
    options = ["check", "parts", "--reference", "clinic.whyodd"]
    result = run(*options, "--queries", "q.csv", "--report", "a.html")
    assert "600 rows, read in batches" in result.stderr
    assert f"Row 590 (patient {new.patient[590]}," in result.stdout
    assert "Not checked for:" in result.stdout
    sent = pd.read_csv("q.csv").assign(answer="right")
    assert {7, 590} <= set(sent.row)
    sent.to_csv("q.csv", index=False)
    left = as_json("check", "new.csv", "--reference", "clinic.whyodd", "--answered", "q.csv")
    assert not {7, 590} & {line["row"] for line in left}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fit", "known.csv", "-o", "known.csv"], "is an input file"),
        (["fit", "known.csv", "-o", "new.csv"], "is no model"),
        (["check", "new.csv", "--reference", "cut.whyodd"], "damaged"),
        (["check", "new.csv", "--reference", "clinic.whyodd", "--site", "ward"], "when you fit it"),
        (
            ["explain", "new.csv", "--reference", "clinic.whyodd", "--method", "sinne"],
            "need the table itself",
        ),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(arguments, message):
    Path("cut.whyodd").write_bytes(Path("clinic.whyodd").read_bytes()[:200])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr.splitlines()[-1]
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
