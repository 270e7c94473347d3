import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from whyodd import find_subgroups
from whyodd.cli import main
from whyodd.plots.style import to_png
from whyodd.plots.subgroups import subgroups_figure
from whyodd.render.subgroup_page import to_html
from whyodd.subgroups import describe_subgroups

ODD = "<i>$a_$</i>"


@pytest.fixture
def table():
    random = np.random.default_rng(0)
    age, marker, noise = random.normal(size=(3, 4000))
    table = pd.DataFrame(
        {
            "MRN": [f"MRN{row:05}" for row in range(4000)],
            "Age": (50 + 10 * age).round(2),
            ODD: marker,
            "Ward": random.choice(["A", "B & C"], 4000),
            "Class": np.where(age + marker + noise / 2 > 0, "=sick", "well"),
        }
    )
    table.loc[7, "Class"] = None
    return table


@pytest.fixture
def run(table, tmp_path):
    table.to_csv(tmp_path / "clinic.csv", index=False)
    command = ["subgroups", str(tmp_path / "clinic.csv"), "--target", "Class"]
    return lambda *options: CliRunner().invoke(main, [*command, *map(str, options)], catch_exceptions=False)


def test_text_stays_short_when_there_are_many_rules(run, table):
    found = find_subgroups(table, "Class")
    text = run().stdout
    assert len(found) > 50
    assert len(text.splitlines()) < 100
    assert all(rule in text for rule in found.rule[found.featured])
    assert f"Of the {len(found)} best rules" in text
    assert "1 row without a class" in text


def test_csv_and_json_hold_the_results_alone(run, table):
    found = find_subgroups(table, "Class")
    listed = pd.read_csv(io.StringIO(run("--format", "csv").stdout))
    assert list(listed.rule) == list(found.rule)
    assert set(listed.target_class) == {"'=sick", "well"}
    records = json.loads(run("--format", "json").stdout, parse_constant=pytest.fail)
    assert [tuple(record["outliers"]) for record in records] == list(found.outliers)
    [outlier] = records[0]["explained"]
    assert outlier["id"] == {"MRN": table.MRN[outlier["row"]]}
    assert outlier["scores"][0]["value"] == table.Age[outlier["row"]]


def test_a_written_rule_is_described_in_full(run, table):
    covered = table[(table.Age >= 72) & (table.Ward == "A")]
    rules = ["--rule", "Age >= 72 and Ward == A -> '=sick'", "--rule", "Age >= 0 -> well"]
    text = run(*rules, "--min-confidence", 0.8).stdout
    assert f"{(covered.Class == '=sick').sum()} of the {len(covered)} rows" in text
    assert "MAD" in text
    assert "Skipped Age >= 0 -> well: it holds for" in text


def test_the_page_identifies_only_the_outliers_it_explains(run, tmp_path):
    text = run("--report", tmp_path / "out.html", "--distinct", 2, "--max-conditions", 1).stdout
    page = (tmp_path / "out.html").read_text()
    assert set(re.findall(r"MRN\d{5}", page)) == set(re.findall(r"MRN\d{5}", text)) != set()
    assert "<i>" not in page
    assert "&lt;i&gt;$a_$" in page
    assert set(re.findall(r'(?:src|href)="(\w+)', page)) == {"data"}


@pytest.mark.parametrize("output_format", ["text", "csv", "json"])
def test_no_rule_is_an_answer(run, output_format):
    result = run("--min-support", 3000, "--format", output_format)
    assert result.exit_code == 0
    assert "No rule with outliers was found for =sick and well" in result.output
    assert len(result.stdout.splitlines()) <= 2


@pytest.mark.parametrize(
    "options", [["--rule", "Age <= old -> well"], ["--target", "Clas"], ["--target", "MRN"]]
)
def test_bad_input_gets_one_line_and_no_page(run, tmp_path, options):
    result = run(*options, "--report", tmp_path / "out.html")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert not (tmp_path / "out.html").exists()


def test_the_input_is_never_overwritten(run, tmp_path):
    assert "would be overwritten" in run("--report", tmp_path / "clinic.csv").stderr


@pytest.mark.parametrize(
    "rule",
    ["Age >= 60", f'Age >= 50 and "{ODD}" >= 0', f'Age >= 55 and Age <= 70 and Ward == A and "{ODD}" > -1'],
)
def test_the_shaded_region_holds_the_covered_rows(table, rule):
    [group] = describe_subgroups(table, "Class", f"{rule} -> '=sick'", 0.5)
    figure = subgroups_figure([group])
    members, others, *_, shade = figure.axes[0].collections
    box = shade.get_paths()[0].get_extents()
    inside = [sum(box.contains(*dot) for dot in dots.get_offsets()) for dots in (members, others)]
    assert inside == [group.support, len(group.outliers)]
    assert to_png(figure).startswith(b"\x89PNG")


@pytest.mark.parametrize(("form", "written"), [("text", rb"\u75c5"), ("csv", "病".encode())])
def test_letters_that_the_terminal_lacks(table, tmp_path, form, written):
    table.replace("well", "病").to_csv(tmp_path / "a.csv", index=False)
    command = ["subgroups", str(tmp_path / "a.csv"), "--target", "Class", "--format", form]
    assert written in CliRunner(charset="cp1252").invoke(main, command, catch_exceptions=False).stdout_bytes


def test_a_line_of_the_rules_can_be_described(table):
    line = find_subgroups(table, "Class").iloc[0]
    assert [group.rule for group in describe_subgroups(table, "Class", line)] == [line["rule"]]


def test_the_page_names_no_category_but_the_rules_and_its_outliers(table):
    people = [f"Surname{number}" for number in range(8)]
    table = table.assign(Ward=np.resize(people, len(table)), Seen=np.resize(people[1:], len(table)))
    [group] = describe_subgroups(
        table, "Class", "Age > 55 and Ward == Surname0 -> '=sick'", min_confidence=0.5
    )
    own = {"Surname0", *table.Seen[group.most_deviant(1)]}
    ticks = subgroups_figure([group], 1).axes[0].get_yticklabels()
    assert {tick.get_text() for tick in ticks} == {"Surname0"}
    assert set(re.findall(r"Surname\d", to_html([group], 1, None, "Class", []))) == own
