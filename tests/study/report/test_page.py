"""The report's rules end to end, on a user's file with no labels, categories, gaps and hostile names."""

import re
import shutil
from hashlib import sha256

import numpy as np
import pandas as pd
import pytest
import yaml
from runs import snakemake

NAMES = ["<img src=x onerror=alert(1)>", "=$a^$ & 5%", "NA"]
ARGUMENTS = ["--configfile", "own.yaml", "--cores", 1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "with a space"
    folder.mkdir()
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.normal(size=(90, 3)) + 12 * np.eye(90, 3), columns=NAMES)
    table["ward"] = generator.choice(["north", "south", "east"], 90)
    table.loc[5, "NA"] = np.nan
    table.to_csv(folder / "clinic.csv", index=False)
    (folder / "mine.py").write_text("def widest(X, rows, seed):\n    return [(0, 1) for row in rows]\n")
    config = {
        "datasets": [],
        "files": {"clinic": {"path": str(folder / "clinic.csv")}},
        "repeats": 1,
        "detectors": ["sp", "ecod"],
        "custom": {"widest": {"explainer": "mine.py:widest"}},
        "methods": ["density_rank", "sinne", "widest"],
        "recovery": {"datasets": ["extreme"], "methods": ["widest"]},
        "subgroups": {"studies": {"coimbra": []}},
    }
    (folder / "own.yaml").write_text(yaml.safe_dump(config))
    snakemake(folder, *ARGUMENTS)
    return folder


@pytest.fixture(scope="module")
def page(folder):
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.events = []
        page.on("request", lambda request: page.events.append(request.url))
        page.on("console", lambda message: page.events.append(message.text))
        page.goto((folder / "results/report.html").as_uri())
        yield page


def test_the_page_loads_nothing_else_and_shows_every_image(page):
    assert page.events == [page.url]
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4


def test_findings_come_first_and_links_lead_somewhere(page):
    sections = page.evaluate("[...document.querySelectorAll('section')].map(section => '#' + section.id)")
    assert (sections[0], sections[-1]) == ("#findings", "#provenance")
    assert page.evaluate("[...document.links].map(link => link.hash)") == sections
    assert "tests none of the papers' claims" in page.inner_text("#findings")


def test_names_stay_text_and_no_number_is_nan(page):
    text = page.inner_text("body")
    assert all(name in text for name in NAMES)
    assert not re.search(r"\bnan\b|<NA>|'=", text)


@pytest.mark.parametrize("width", [380, 1400])
def test_the_page_does_not_scroll_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_provenance_has_the_checksum_and_no_folder(folder):
    html = (folder / "results/report.html").read_text(encoding="utf-8")
    assert sha256((folder / "clinic.csv").read_bytes()).hexdigest() in html
    assert str(folder.parent) not in html


def test_snakemakes_own_report_builds(folder):
    snakemake(folder, *ARGUMENTS, "--report", "own.html")
    assert "aspects_clinic.png" in (folder / "own.html").read_text(encoding="utf-8")


def test_every_figure_has_a_pdf_and_the_findings_a_text_file(folder):
    results = folder / "results"
    pngs, pdfs = ({path.stem for path in results.glob(f"figures/*.{form}")} for form in ("png", "pdf"))
    assert pngs == pdfs == {"aspects_clinic", "critical_difference", "equal_size", "flowchart", "wins"}
    assert "This run tests none of the papers' claims.\n" in (results / "findings.txt").read_text("utf-8")


def test_a_separate_target_shows_once_it_has_run_and_until_it_is_stale(folder):
    def section(*arguments):
        snakemake(folder, *ARGUMENTS, *arguments)
        html = (folder / "results/report.html").read_text(encoding="utf-8")
        return html.split('<section id="recovery">')[1].split("</section>")[0]

    assert "Not run." in section()
    snakemake(folder, "recovery", *ARGUMENTS)
    assert all(part in section() for part in ["<img", "<td>widest</td>"])
    stale = section("--config", "recovery={width: 3}")
    assert ("has changed" in stale, "<img" in stale) == (True, False)
