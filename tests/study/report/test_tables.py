from io import StringIO

import pandas as pd

from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.sad_tables import variables_table
from whyodd.study.report.exhibit import Exhibit, Printed, as_csv, as_markdown
from whyodd.study.report.paper_tables import paper_tables
from whyodd.study.report.stored import read_tables
from whyodd.study.report.summary_tables import summary_tables

HOSTILE = ["=1+1", "a|b\nc", "<b>x</b>", r"[1] \input{x} 5% $_#&~^", "*snake_case* _x_"]
HOSTILE_TABLE = Exhibit("Names", [("", "name")], [[[Printed(text)] for text in HOSTILE]])


def bold(table, row):
    return [heading for heading, cell in zip(table.headings, table.rows[row], strict=True) if cell.bold]


def test_table_2_has_averages_and_the_best_in_bold(runs, combine):
    [table] = paper_tables(combine(runs))["table2"]
    assert bold(table, 0) == bold(table, -1) == ["AUC iForest", "P@n iForest", "Seconds Sp"]
    assert bold(table, -2) == ["AUC LOF", "P@n LOF", "Seconds Sp"]
    assert [cell.text for cell in table.rows[-1][:6]] == [
        "Average",
        "0.7200",
        "0.7875",
        "0.5000",
        "0.7000",
        "0.9900",
    ]


def test_tables_3_to_6_mark_every_winner_but_no_extension(runs, combine):
    tables = paper_tables(combine(runs))["tables3to6"]
    assert [(table.numbered_caption[:7], len(table.rows)) for table in tables] == [
        (f"Table {n}", 40) for n in range(3, 7)
    ]
    assert bold(tables[0], 0) == ["sGBeam quality", "SiBeam quality"]
    assert pd.read_csv(StringIO(as_csv(tables)))["auto (extension) quality"].tolist() == [-2] * 160


def test_an_unfinished_run_shows_as_such_and_has_no_average(runs, combine, time_out):
    time_out(runs, "iforest", "annthyroid")
    time_out(runs, "sinne", "annthyroid")
    tables = paper_tables(combine(runs))
    detection, aspects = (pd.read_csv(StringIO(as_csv(tables[name]))) for name in ("table2", "tables3to6"))
    assert detection["AUC iForest"][[0, 1, 16]].tolist() == ["‡", "0.9", "‡"]
    assert bold(tables["table2"][0], -1) == ["AUC LOF", "P@n LOF", "Seconds Sp"]
    assert aspects.loc[0, ["SiBeam subspace", "SiBeam quality"]].tolist() == ["‡", "‡"]


def test_names_stay_text_in_markdown_and_csv():
    assert as_markdown([HOSTILE_TABLE]).splitlines()[5:] == [
        r"| a\|b c |",
        r"| \<b\>x\</b\> |",
        r"| \[1\] \\input{x} 5% \$\_#\&\~^ |",
        r"| \*snake_case\* \_x\_ |",
    ]
    assert as_csv([HOSTILE_TABLE]).splitlines()[1] == "'=1+1"


def test_names_come_back_without_the_spreadsheet_guard(tmp_path):
    names = ["=x", "NA", "'quoted'"]
    write_csv(pd.DataFrame({"subspace": names}), tmp_path / "aspects.csv")
    assert read_tables([tmp_path / "aspects.csv"])["aspects"].subspace.tolist() == names


def test_captions_come_from_the_run(runs, combine):
    runs = {name: table.query("dataset in ['pima', 'wbc']").copy() for name, table in runs.items()}
    runs["runtime"]["runs"] = 7
    tables = paper_tables(combine(runs))
    assert "LOF, iForest, Sp and iNNE on 2 datasets: means over 7 seeds" in tables["table2"][0].caption
    assert "for 10 queries of pima." in tables["tables3to6"][0].caption


def test_every_table_shows_the_users_own(crowded, combine):
    results = combine(crowded)
    tables = {
        name: as_markdown(group) for name, group in (paper_tables(results) | summary_tables(results)).items()
    }
    assert {name for name, text in tables.items() if "far7" in text} == {"table2", "detectors", "speed"}
    with_methods = {"tables3to6", "wins", "equal_size", "baselines", "speed"}
    assert {name for name, text in tables.items() if "long_name_6" in text} == with_methods
    assert "| random | 160 | 160 |" in tables["baselines"]
    assert "| Random features | 160 | – |" in tables["baselines"]


def test_coimbras_variables_have_the_papers_units(runs, combine):
    features = pd.DataFrame({"Insulin": [1, 2, 9.5], "ward": pd.Categorical(["a", "b", "a"])})
    classes = pd.Series(["Patient", "Healthy", "Patient"], name="Classification")
    variables = pd.concat(variables_table(Dataset(name, features, classes)) for name in ("coimbra", "clinic"))
    coimbra, clinic = paper_tables(combine(runs) | {"subgroup_variables": variables})["variables"]
    assert [[cell.text for cell in row] for row in coimbra.rows] == [
        ["Insulin", "µU/mL", "1", "2", "9.5"],
        ["ward", "2 categories", "–", "–", "–"],
        ["Classification", "Healthy, Patient", "–", "–", "–"],
    ]
    assert (clinic.rows[0][1].text, clinic.number, coimbra.number) == ("–", None, 1)
