"""What a claim is, and the part of a run on which it may be judged."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from whyodd._base.words import listed
from whyodd.study.report import paper
from whyodd.study.report.stored import Tables


class NotTested(Exception):
    """The run lacks what a claim needs. The message says what."""


@dataclass(frozen=True)
class Grounds:
    """The result tables, with the raw runs of all seeds, and which groups of settings differ from the papers'."""

    tables: Tables
    changed: Collection[str] = ()
    coimbra_limits: Collection[int] = ()

    def table(self, name: str, needs: str) -> pd.DataFrame:
        if name not in self.tables:
            raise NotTested(f"needs {needs}")
        return self.tables[name]

    def require_settings(self, *names: str) -> None:
        if any(name in self.changed for name in names):
            raise NotTested("needs the paper's settings")

    def benchmark(
        self, name: str, column: str, members: Sequence[str], finished: bool = True
    ) -> pd.DataFrame:
        """A table's lines for these detectors or methods on the paper's datasets, if they are all there."""
        table = self.tables[name]
        table = table[table.dataset.isin(paper.DATASETS) & table[column].isin(members)]
        if table.dataset.nunique() < len(paper.DATASETS) or table[column].nunique() < len(members):
            raise NotTested(f"needs {listed(map(paper.title, members))} on the paper's 16 datasets")
        searched = ["queries", "iforest", "search"] if set(members) & set(paper.BEAMS) else []
        self.require_settings(*members, *searched)
        return require_finished(table) if finished else table


def require_finished(table: pd.DataFrame) -> pd.DataFrame:
    if (table.status != "ok").any():
        raise NotTested("a run passed the time limit")
    return table


# Our result in words, and whether the claim holds: None if no computation can decide it.
Judgement = tuple[str, bool | None]


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    paper: str
    rule: str
    check: Callable[[Grounds], Judgement]
