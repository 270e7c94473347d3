"""Run the tutorial. With WHYODD_UPDATE_TUTORIAL=1, rewrite the output that it shows instead of checking it."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TUTORIAL = ROOT / "docs" / "tutorial.md"
COMMAND = re.compile(r"^\$ (?P<command>.*)\n(?P<shown>(?:(?!\$ |```).*\n)*)", re.MULTILINE)


def without_strengths(text):
    """Their last digits may differ between machines."""
    return re.sub(r"(?m)^  Strength .*$", "  Strength", text)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def follow(page):
    def run(match):
        output = subprocess.check_output(match["command"], shell=True, stderr=subprocess.STDOUT, text=True)
        return f"$ {match['command']}\n{output}"

    shown = page.read_text("utf-8")
    printed, commands = COMMAND.subn(run, shown)
    if os.environ.get("WHYODD_UPDATE_TUTORIAL"):
        page.write_text(printed, "utf-8")
    else:
        assert without_strengths(printed) == without_strengths(shown)
    assert commands == shown.count("\n$ ") > 0


def test_the_tutorial_shows_what_its_commands_print():
    follow(TUTORIAL)
    assert "data:image/png" in Path("june.html").read_text("utf-8")
    failed, attempted = doctest.testfile(str(TUTORIAL), module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted
    assert Path("row_530.png").exists()


def test_the_commands_page_does_too():
    follow(ROOT / "docs" / "cli.md")
