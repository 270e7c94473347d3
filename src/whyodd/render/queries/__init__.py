"""The data manager's round: send findings out as queries, and take the answers back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Self

from whyodd._base.errors import InputError
from whyodd._base.output import disarmed
from whyodd._base.words import counted
from whyodd.checks.evidence import Evidence
from whyodd.model.audit import Audit
from whyodd.render.headings import known_as
from whyodd.render.queries.files import Line, read_list, remarks, write_list
from whyodd.render.queries.keys import KEY, Keys

File = str | PathLike


@dataclass(frozen=True)
class Round:
    earlier: list[Line]  # the lines of earlier lists that someone has written in
    output: Path | None

    @classmethod
    def prepare(cls, answered: File | Iterable[File] | None = None, queries: File | None = None) -> Self:
        """Read the earlier lists, and refuse an output that would cost an answer, before any other work."""
        paths = list(map(Path, [answered] if isinstance(answered, str | PathLike) else answered or ()))
        lines = {_written(line): line for path in paths for line in read_list(path).lines if remarks(line)}
        output = None if queries is None else Path(queries)
        if output and output.suffix.lower() not in (".xlsx", ".csv"):
            raise InputError(f"Cannot write {output}: the name of a query list ends in .xlsx or .csv.")
        if output and output.exists():
            # Formats and cell comments would not survive, so a list that came back is never written over.
            _check_spare(output, () if any(map(output.samefile, paths)) else lines)
        return cls(list(lines.values()), output)

    def notes(self) -> list[str]:
        lost = sum("answer" in line and not KEY.fullmatch(line.get("key", "")) for line in self.earlier)
        note = f"{counted(lost, 'answer has', 'answers have')} a missing or damaged key, and cannot close a query."
        return [note] * bool(lost)

    def close(self, audit: Audit) -> Audit:
        """The audit without its answered findings. They make the new list, which also keeps every earlier answer."""
        if not (self.earlier or self.output):
            return audit
        titled = [(problem.title, each) for problem in audit.problems for each in problem.findings]
        identifiers = audit.table.identifying()
        keys = Keys(audit, [each for _, each in titled], identifiers)
        answered = keys.match(line.get("key", "") for line in self.earlier if "answer" in line)
        if self.output:
            pending = [place for place in range(len(titled)) if place not in answered]
            # What people wrote beside a query without answering it stays beside that query.
            noted = {line.get("key", ""): line for line in self.earlier if "answer" not in line}
            moved = {place: noted[key] for place, key in keys.match(noted).items() if place not in answered}
            gone = set(map(id, moved.values()))
            kept = [line for line in self.earlier if id(line) not in gone]
            made = keys.make(pending, taken=(line.get("key", "") for line in kept))
            lines = [
                _line(audit, *titled[place], identifiers) | remarks(moved.get(place, {})) | {"key": key}
                for place, key in zip(pending, made, strict=True)
            ]
            write_list(lines, kept, self.output)
        closed = {id(titled[place][1]) for place in answered}
        problems = [
            replace(problem, findings=[each for each in problem.findings if id(each) not in closed])
            for problem in audit.problems
        ]
        return replace(audit, problems=[problem for problem in problems if problem.findings])


def _written(line: Line) -> frozenset:
    """The same for a line and its copy in a later list."""
    about = {"key": line["key"]} if "key" in line else line
    return frozenset((disarmed(name), disarmed(cell)) for name, cell in (about | remarks(line)).items())


def _check_spare(path: Path, elsewhere: Iterable[frozenset]) -> None:
    try:
        found = read_list(path)
    except InputError:
        raise InputError(f"{path} exists and is not a query list. Choose another name.") from None
    only_here = {_written(line) for line in found.lines if remarks(line)}.difference(elsewhere)
    if only_here or found.more:
        raise InputError(
            f"{path} holds answers or notes, and is never overwritten. "
            "Give it as --answered, and a new name as --queries: the new list keeps its answers."
        )


def _line(audit: Audit, problem: str, finding: Evidence, identifiers: list[int]) -> Line:
    table, expected = audit.table, finding.expected
    column, row = None if finding.column is None else table.columns[finding.column], finding.row
    cells = {
        "problem": problem,
        "field": column and column.name,
        "expected": column.show(expected) if column and isinstance(expected, float | int) else expected,
        "reason": finding.reason,
        "site": finding.group,
    }
    if row is not None:
        cells["row"], cells["value"] = audit.position(row), column and column.typed(row)
        cells["site"] = None if table.site is None else table.columns[table.site].typed(row)
        first = [table.columns[place].typed(row) for place in identifiers[:1]]
        cells["record"] = ", ".join(filter(None, [*first, known_as(table, row, identifiers[1:])]))
    return {name: str(cell) for name, cell in cells.items() if cell not in (None, "")}
