"""The key by which a query is recognised in a later export.

A key has three parts: what is asked (the field and its value), and two ways to find the record again. One is
its ID, with the time of the visit; the other is its most distinctive cells. Each way lists the columns that
it used, so it still works when next month's table has other columns, or gives them other roles. All of it is
digests: letters and digits that no spreadsheet takes for a number or a date.
"""

import re
from base64 import b32encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from hashlib import blake2b

import numpy as np
import pandas as pd

from whyodd.checks.evidence import Evidence
from whyodd.model.audit import Audit
from whyodd.table.typed import Column, Role

DIGEST, NAME = 8, 4  # characters of five bits
DISTINCTIVE = 5  # cells that stand for a record: more would fail more often when one of them is edited
CERTAINTY = 100  # odds against another row's having the same in all of those cells
SAMPLE = 20_000  # rows from which a column's variety is counted

_WAY = rf"((?:[a-z2-7]{{{NAME}}})*[a-z2-7]{{{DIGEST}}}|)"
KEY = re.compile(rf"q([a-z2-7]{{{DIGEST}}})_{_WAY}_{_WAY}(?:_\d+)?")
_QUOTED = re.compile(r"""(?<!\w)['"].*?['"](?!\w)""")  # the categories that a reason names
_NUMBER = re.compile(r"-?\d+(\.\d*)?")


class Keys:
    def __init__(self, audit: Audit, findings: Sequence[Evidence], identifiers: Sequence[int]) -> None:
        self.audit, self.table, self.findings, self.identifiers = audit, audit.table, findings, identifiers
        self.names = [_digest([str(column.name)], NAME) for column in self.table.columns]
        self.places = {name: place for place, name in enumerate(self.names)}

    def make(self, wanted: Iterable[int], taken: Iterable[str]) -> list[str]:
        """For the findings at these positions. Where two cannot be told apart, a count keeps their keys apart."""
        table, queried = self.table, defaultdict(set)
        for each in self.findings:
            queried[each.row].add(each.column)
        by_id = list(dict.fromkeys([*self.identifiers, *([] if table.time is None else [table.time])]))
        shared = pd.DataFrame({place: table.columns[place].values for place in by_id}).duplicated(keep=False)
        unique = ~shared.to_numpy() if self.identifiers else np.zeros(table.rows, bool)
        # A running number may be handed out anew, so it is the last resort for telling records apart.
        running = [place for place, column in enumerate(table.columns) if _is_running(column, self.audit)]
        lasting = [place for place in self.identifiers if place not in running and place != table.time]
        variety = {
            place: len(pd.unique(column.values[:: 1 + table.rows // SAMPLE]))
            for place, column in enumerate(table.columns)
            if place not in (*running, *lasting) and column.role != Role.IGNORED
        }
        order = sorted(variety, key=lambda place: (table.columns[place].role == Role.TEXT, -variety[place]))

        @cache
        def ways(row: int | None) -> str:
            if row is None:
                return "_"
            cells, odds = [], 1.0
            for place in order:  # a cell that is queried or empty is likely to change
                if place not in queried[row] and not np.isnan(table.columns[place].values[row]):
                    cells.append(place)
                    odds *= variety[place]
                    if len(cells) == DISTINCTIVE:
                        break
            resort = [] if lasting or odds >= CERTAINTY * self.audit.rows else running
            identity = self._way(row, by_id) if unique[row] else ""
            return f"{identity}_{self._way(row, [*lasting, *cells, *resort])}"

        keys, used, counts = [], set(taken), defaultdict[str, int](int)
        for finding in (self.findings[place] for place in wanted):
            key = stem = f"q{self._asked(finding)}_{ways(finding.row)}"
            while key in used:
                counts[stem] += 1
                key = f"{stem}_{counts[stem]}"
            used.add(key)
            keys.append(key)
        return keys

    def match(self, keys: Iterable[str]) -> dict[int, str]:
        """The earlier key of each finding that has one. A key stands for one finding at most."""
        sought: dict[str, dict[tuple[str, str], dict[tuple[int, str], list[str]]]] = defaultdict(dict)
        for key in dict.fromkeys(keys):
            if parts := KEY.fullmatch(key):
                asked, identity, content = parts.groups()
                index = sought[asked].setdefault((identity[:-DIGEST], content[:-DIGEST]), defaultdict(list))
                for entry in [(0, identity + content), (1, content), (2, identity)][: 3 if identity else 1]:
                    index[entry].append(key)
        # From the surest to the least sure: both ways agree, the cells do, the ID does.
        tiers: list[list[tuple[int, list[str]]]] = [[], [], []]
        again = cache(self._again)
        for place, finding in enumerate(self.findings):
            # Either of two repeated records may be the one that is queried, and its cells are its value.
            whole = finding.column is None and finding.row is not None
            rows = [finding.row, *(finding.peers[:DISTINCTIVE] if whole else ())]
            for (by_id, by_content), index in sought.get(self._asked(finding), {}).items():
                for row in rows:
                    identity, content = again(row, by_id) if by_id else "", again(row, by_content)
                    for tier, way in enumerate([identity + content, content, identity][: 3 - whole]):
                        if (tier, way) in index:
                            tiers[tier].append((place, index[tier, way]))
        matched, used = {}, set()
        for place, candidates in (pair for tier in tiers for pair in tier):
            while candidates and place not in matched:
                if (key := candidates.pop()) not in used:
                    matched[place] = key
                    used.add(key)
        return matched

    def _asked(self, finding: Evidence) -> str:
        """A cell's query is about its value, whichever check raises it. A site's numbers drift from month to month."""
        name = "" if finding.column is None else self.names[finding.column]
        if finding.row is None:
            cause = re.sub(r"[\d.,]", "", finding.cause)
            return _digest(
                [name, finding.kind, str(finding.group), cause, *sorted(_QUOTED.findall(finding.reason))]
            )
        if finding.column is None:
            return _digest([finding.kind])
        return _digest([name, _cell(self.table.columns[finding.column], finding.row)])

    def _way(self, row: int, columns: Sequence[int]) -> str:
        cells = [_cell(self.table.columns[place], row) for place in columns]
        return "".join(self.names[place] for place in columns) + _digest(cells)

    def _again(self, row: int | None, names: str) -> str:
        columns = [self.places.get(names[start : start + NAME], -1) for start in range(0, len(names), NAME)]
        return "" if row is None else "gone" if -1 in columns else self._way(row, columns)


def _digest(parts: list[str], length: int = DIGEST) -> str:
    return (
        b32encode(blake2b("\0".join(parts).encode("utf-8", "replace"), digest_size=5).digest())
        .decode()[:length]
        .lower()
    )


def _cell(column: Column, row: int) -> str:
    """The same however an export spells it: 70 or 70.0, 007 or 7, and a date in any order."""
    value = float(column.values[row])
    ordered = column.role in (Role.MEASUREMENT, Role.DATE) and value == value
    text = f"{value:.15g}" if ordered else (column.typed(row) or "").strip()
    return f"{Decimal(text).normalize():f}" if _NUMBER.fullmatch(text) else text


def _is_running(column: Column, audit: Audit) -> bool:
    """Whether the cells count the rows."""
    cells = {row: _cell(column, row) for row in np.linspace(0, len(column.values) - 1, 9, dtype=int).tolist()}
    offsets = {
        float(cell) - audit.position(row) if _NUMBER.fullmatch(cell) else None for row, cell in cells.items()
    }
    return len(cells) > 2 and len(offsets) == 1 and None not in offsets and column.role != Role.DATE
