"""A run's progress in place of Snakemake's lines about each job, and the words with which it ends."""

import csv
import logging
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from snakemake_interface_logger_plugins.common import LogEvent

from whyodd._base.terminal import printable
from whyodd._base.words import listed

ROUTINE = {
    LogEvent.JOB_INFO,
    LogEvent.GROUP_INFO,
    LogEvent.JOB_STARTED,
    LogEvent.JOB_FINISHED,
    LogEvent.RUN_INFO,
}
BAR = 30


class Progress(logging.Filter):
    """For the handler that writes to the terminal. Warnings and errors pass, and the log file keeps everything."""

    def __init__(self, when_idle: Callable[[], None]) -> None:
        super().__init__()
        self.when_idle, self.tenths = when_idle, 0

    def filter(self, record: logging.LogRecord) -> bool:
        event, text = getattr(record, "event", None), str(record.msg)
        if event == LogEvent.PROGRESS:
            self._show(vars(record)["done"], vars(record)["total"])
        if (
            event == LogEvent.PROGRESS
            or event in ROUTINE
            or text.startswith(("Select jobs", "Activating conda"))
        ):
            return False
        if text.startswith("Nothing to be done"):
            self.when_idle()
        if sys.stderr.isatty():
            sys.stderr.write("\r\033[K")
        return True

    def _show(self, done: int, total: int) -> None:
        """A bar on a terminal, and otherwise a line for each tenth."""
        line = f"[{'#' * (BAR * done // total):{BAR}}] {done} of {total} jobs"
        if sys.stderr.isatty():
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        elif 10 * done // total > self.tenths:
            print(line, file=sys.stderr, flush=True)
        self.tenths = 10 * done // total


def closing_words(targets: Iterable[str]) -> str:
    """The main findings and the report's path, or else any summary and the folders of what was asked for."""
    paths = list(map(Path, targets))
    if reports := [path for path in paths if path.name == "report.html"]:
        findings = [report.with_name("findings.txt") for report in reports]
        lines = [line for path in findings if path.is_file() for line in path.read_text("utf-8").splitlines()]
        where = f"The report is {listed(report.resolve() for report in reports)}"
    else:
        lines = [line for path in paths if path.name == "summary.csv" for line in _aligned(path)]
        where = (
            f"The results are in {listed(dict.fromkeys(path.parent for path in paths), 4)}" if paths else ""
        )
    return "\n".join(map(printable, ["", *lines, *[""] * bool(lines), where]))


def _aligned(table: Path) -> list[str]:
    rows = list(csv.reader(table.read_text("utf-8").splitlines()))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
