"""The problems that `whyodd check` found, as text, CSV or JSON."""

import json
from dataclasses import dataclass
from functools import cached_property

import click
import pandas as pd

from whyodd._base.output import to_csv
from whyodd._base.words import counted, listed, plural
from whyodd.checks.evidence import Evidence
from whyodd.model.audit import Audit
from whyodd.model.weighing import Problem
from whyodd.render.headings import heading, input_name, known_as, wrapped

EXAMPLES = 3
IN_FULL, IN_BRIEF = 15, 35  # problems: a few screens in all
EVERYTHING = "--format csv and --queries list every finding."


@dataclass(frozen=True)
class Digest:
    """An audit in words, for the terminal and the page."""

    audit: Audit
    answered: int = 0  # findings that were left out, because their queries have an answer

    def headline(self) -> str:
        problems, rows = self.audit.problems, counted(self.audit.rows, "row")
        if not problems:
            found = f"No {'open ' * bool(self.answered)}findings in {rows}."
            found = found if self.audit.checked else "Nothing could be checked."
        else:
            findings = [each for problem in problems for each in problem.findings]
            touched = len({each.row for each in findings} - {None})
            found = f"{counted(len(problems), 'problem')} with {counted(len(findings), 'finding')}"
            found += f", in {touched:,} of {rows}." if touched else f" in {rows}."
        left_out = f" {counted(self.answered, 'answered query is', 'answered queries are')} left out."
        return found + left_out * bool(self.answered)

    def verdict(self) -> str:
        """On the batch as a whole, if there is something to compare it with."""
        if not self.audit.compared:
            return ""
        titles = [
            problem.title
            for problem in self.audit.problems
            if any(each.kind == "batch" for each in problem.findings)
        ]
        if titles:
            return f"The batch differs from the reference in {counted(len(titles), 'way')}: {_some(titles)}."
        return f"No {'unanswered ' * bool(self.answered)}difference was found between the batch and the reference."

    @property
    def streamed(self) -> bool:
        return self.audit.positions is not None

    def summary(self, private: bool = False) -> list[str]:
        """Of a streamed file, the table is only a sample, whose counts would mislead."""
        if self.streamed:
            return [f"{counted(self.audit.rows, 'row')}, read in batches."]
        return self.audit.table.summary(private)

    def coverage(self) -> tuple[str, list[str]]:
        """What was checked for, and a line per reason why something was not."""
        by_reason: dict[str, list[str]] = {}
        for what, why in self.audit.unchecked.items():
            by_reason.setdefault(why, []).append(what)
        return "; ".join(self.audit.checked), [f"{listed(whats)}: {why}" for why, whats in by_reason.items()]

    def extent(self, problem: Problem) -> str:
        rows = {each.row for each in problem.findings}
        if None in rows:
            groups = [each.group for each in problem.findings if each.group not in (None, "")]
            return listed(group for group in dict.fromkeys(groups) if str(group) not in problem.title)
        return counted(len(rows), "row")

    def title(self, problem: Problem) -> str:
        return problem.title + (f" ({extent})" if (extent := self.extent(problem)) else "")

    def record(self, finding: Evidence) -> str:
        if finding.row is None:
            return ""
        return heading(
            self.audit.position(finding.row), known_as(self.audit.table, finding.row, self.identifiers)
        )

    @cached_property
    def identifiers(self) -> list[int]:
        return self.audit.table.identifying()


def _some(titles: list[str]) -> str:
    return "; ".join(titles[:5]) + (f"; and {len(titles) - 5:,} more" if titles[5:] else "")


def render(digest: Digest, output_format: str) -> str:
    if output_format == "text":
        return _as_text(digest)
    frame = _with_identifiers(digest)
    if output_format == "csv":
        return to_csv(frame)
    lines = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return "[" + ",\n ".join(json.dumps(line, default=str) for line in lines) + "]\n"


def _with_identifiers(digest: Digest) -> pd.DataFrame:
    frame = digest.audit.to_frame()
    rows = [each.row for problem in digest.audit.problems for each in problem.findings]
    for column in (digest.audit.table.columns[place] for place in digest.identifiers):
        name = input_name(column, frame)
        frame[name] = pd.Series([None if row is None else column.typed(row) for row in rows], dtype=object)
    return frame


def _as_text(digest: Digest) -> str:
    problems = digest.audit.problems
    blocks = [wrapped(digest.headline()) + wrapped(digest.verdict())]
    if problems and not digest.identifiers:
        blocks[0].append("Rows are counted from 0.")
    for number, problem in enumerate(problems[:IN_FULL], 1):
        lines = [click.style(line, bold=True) for line in wrapped(f"{number}. {digest.title(problem)}", 0, 3)]
        for finding in problem.findings[:EXAMPLES]:
            lines += wrapped(": ".join(filter(None, [digest.record(finding), finding.reason])), 3, 2)
        if more := len(problem.findings[EXAMPLES:]):
            lines.append(f"   And {more:,} more.")
        blocks.append(lines)
    brief = enumerate(problems[IN_FULL : IN_FULL + IN_BRIEF], IN_FULL + 1)
    blocks.append(
        [line for number, each in brief for line in wrapped(f"{number}. {digest.title(each)}", 0, 4)]
    )
    if more := len(problems[IN_FULL + IN_BRIEF :]):
        blocks[-1].append(f"And {more:,} more {plural(more, 'problem')}.")
    if problems[IN_FULL:] or any(problem.findings[EXAMPLES:] for problem in problems):
        blocks.append([EVERYTHING])
    if not problems or digest.streamed:
        checked, unchecked = digest.coverage()
        blocks.append(wrapped(f"Checked for: {checked}.", 0, 2) if checked else [])
        if unchecked:
            blocks.append(["Not checked for:", *(line for each in unchecked for line in wrapped(each, 2, 2))])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
