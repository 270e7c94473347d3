"""The results of separate targets, such as recovery, which the report shows beside the replication."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from whyodd.study.replication.tables import read_result
from whyodd.study.report import paper
from whyodd.study.report.exhibit import Exhibit

NAMING = ["method", "detector"]  # columns whose cells get their titles
SPELLINGS = {"auc": "AUC", "f1": "F1", **paper.DETECTORS}  # of words in headings
LACKS = {
    "current": "",
    "absent": "Not run. The target {} computes it.",
    "stale": "Left out, since the code or the config has changed. The target {} brings it up to date.",
}


@dataclass(frozen=True)
class Supplement:
    """One target's section. `captions` has one for each CSV or PNG file, and `state` is a key of LACKS."""

    name: str
    heading: str
    about: str
    captions: Mapping[str, str]
    state: str

    @property
    def lack(self) -> str:
        return LACKS[self.state].format(self.name)

    @property
    def files(self) -> list[str]:
        return [] if self.lack else list(self.captions)

    @property
    def contents(self) -> list[Exhibit | tuple[Path, str]]:
        """Each table, and each figure's file and caption."""
        return [
            _exhibit(read_result(path), self.captions[path])
            if path.endswith(".csv")
            else (Path(path), self.captions[path])
            for path in self.files
        ]


def _exhibit(table: pd.DataFrame, caption: str) -> Exhibit:
    titled = table.assign(**{name: table[name].map(paper.title) for name in NAMING if name in table})
    return Exhibit.of(caption, titled, {name: (_heading(name), _format(table[name])) for name in table})


def _heading(name: str) -> str:
    words = name.replace("p_at_n", "P@n").replace("_", " ").split()
    return " ".join(SPELLINGS.get(word, word) for word in words)


def _format(column: pd.Series) -> str:
    """Numbers get the fewest decimals that show them all, up to three."""
    if column.dtype.kind not in "iuf":
        return ""
    known = column.dropna()
    return f",.{next((places for places in range(3) if (known.round(places) == known).all()), 3)}f"
