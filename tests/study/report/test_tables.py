import shutil
import subprocess
from io import StringIO

import pandas as pd
import pytest

from whyodd._base.output import write_csv
from whyodd.study.report.paper_tables import paper_tables
from whyodd.study.report.stored import read_tables
from whyodd.study.report.typeset import Cell, Table, as_csv, as_latex, as_markdown

HOSTILE = ["=1+1", "a|b\nc", "<b>x</b>", r"[1] \input{x} 5% $_#&~^", "*snake_case* _x_"]
HOSTILE_TABLE = Table("Names", [("", "name")], [[[Cell(text)] for text in HOSTILE]])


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
    assert [(table.caption[:7], len(table.rows)) for table in tables] == [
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


def test_latex_escapes_names():
    assert r"{[}1{]} \textbackslash{}input\{x\} 5\% \$\_\allowbreak{}\#\&" in as_latex([HOSTILE_TABLE])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on PATH")
def test_latex_compiles(runs, combine, time_out, tmp_path):
    time_out(runs, "sinne", "musk")
    tables = [table for group in paper_tables(combine(runs)).values() for table in group]
    preamble = r"\documentclass{article}\usepackage{array,booktabs,longtable}\begin{document}"
    (tmp_path / "all.tex").write_text(
        f"{preamble}\n{as_latex([*tables, HOSTILE_TABLE])}\\end{{document}}", "utf-8"
    )
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "all.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-2000:]
