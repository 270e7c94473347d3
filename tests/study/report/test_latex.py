"""The tables, compiled in a plain article and read back from the PDF."""

import shutil
import subprocess
import unicodedata

import pytest

from whyodd.study.report.exhibit import Exhibit, Printed
from whyodd.study.report.latex import as_latex
from whyodd.study.report.paper_tables import paper_tables
from whyodd.study.report.summary_tables import summary_tables

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "pdftotext"])), reason="needs pdflatex and pdftotext on PATH"
)


@pytest.fixture
def typeset(tmp_path):
    def pages(exhibits):
        preamble = r"\documentclass{article}\usepackage{array,booktabs,longtable}\begin{document}"
        (tmp_path / "all.tex").write_text(f"{preamble}\n{as_latex(exhibits)}\\end{{document}}", "utf-8")
        done = subprocess.run(
            ["pdflatex", "-interaction=nonstopmode", "all.tex"], cwd=tmp_path, capture_output=True
        )
        log = (tmp_path / "all.log").read_text(errors="replace")
        assert done.returncode == 0, [line for line in log.splitlines() if line.startswith(("!", "l."))]
        assert [line for line in log.splitlines() if line.startswith(("Overfull", "Missing character"))] == []
        text = subprocess.check_output(
            ["pdftotext", "-layout", "all.pdf", "-"], cwd=tmp_path, encoding="utf-8"
        )
        return unicodedata.normalize("NFKC", text).split("\f")[:-1]

    return pages


def column_of(*texts):
    return Exhibit(
        "Names.", [("", "Name"), ("", "Count")], [[[Printed(text), Printed(1, "d")] for text in texts]]
    )


def test_every_table_of_a_crowded_run_fits_the_page(crowded, combine, time_out, typeset):
    time_out(crowded, "sinne", "musk")
    crowded["aspect_runs"]["subspace"] = "resting_electrocardiographic_results; MAXIMUMHEARTRATEACHIEVED; age"
    results = combine(crowded)
    groups = paper_tables(results) | summary_tables(results)
    groups["tables3to6"] = groups["tables3to6"][2:3]
    text = " ".join(" ".join(typeset([exhibit for group in groups.values() for exhibit in group])).split())
    assert "Table 1: Characteristics of 16 datasets." in text
    assert "Part 2 of" in text
    assert "‡" in text
    assert text.count("−9.000") == 40 + 1  # the last method's queries, and its mean


def test_a_long_table_breaks_and_repeats_its_heading(typeset):
    pages = typeset([column_of(*(f"line{number}" for number in range(200)))])
    assert len(pages) > 2
    assert all("Count" in page for page in pages)
    assert (sum(page.count("line") for page in pages), sum("Names." in page for page in pages)) == (200, 1)


def test_greek_letters_and_signs_survive(typeset):
    names = ["TNFα", "β2", "γGT", "Δ", "μg/mL", "a<b>c|d", "5% & #1", "[x]", "*y"]
    text = "".join(typeset([column_of(*names, r"\input{x} $_~^", "体")])).replace(" ", "").replace("∆", "Δ")
    assert [name for name in names if name.replace(" ", "") not in text] == []
    assert r"\input{x}$" in text
    assert "[U+4F53]" in text


def test_any_letter_compiles(typeset):
    letters = [chr(code) for code in [*range(0x20, 0x530), *range(0x1E00, 0x2300), 0x4F53, 0x1F600]]
    pages = typeset([column_of(*(" ".join(letters[at : at + 16]) for at in range(0, len(letters), 16)))])
    assert "[U+1F600]" in pages[-1]
