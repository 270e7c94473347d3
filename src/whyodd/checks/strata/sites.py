"""A site whose values are in another unit, shifted, too alike, rounded or missing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from whyodd.checks.evidence import Evidence
from whyodd.checks.quantiles import thinned
from whyodd.checks.strata.contrasts import Contrast, gathered
from whyodd.checks.strata.gauges import LEAST_VALUES, ROWS_PER_GROUP, Trait, measure
from whyodd.checks.strata.standing import standing_out
from whyodd.table.typed import Table

OTHER_ROWS = 4000  # to compare a site with
STRAYS = 10  # one site in so many may have the same fault; more of them are a kind of site


@dataclass(frozen=True)
class Sites:
    """It compares the sites of the table at hand with each other, so there is nothing to learn."""

    kind: ClassVar[str] = "site"
    looks_for: ClassVar[str] = "sites that differ"
    row_by_row: ClassVar[bool] = False

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls()

    def idle(self, table: Table) -> str | None:
        if table.site is None:
            return "no column names a site"
        codes = table.columns[table.site].values
        enough = np.bincount(codes[~np.isnan(codes)].astype(int)) >= LEAST_VALUES
        return None if enough.sum() > 1 else f"there are not two sites with {LEAST_VALUES} records"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        assert table.site is not None
        codes = np.nan_to_num(table.columns[table.site].values, nan=-1).astype(np.int32)
        by_site = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes + 1)))[1:]
        sites = [rows for rows in by_site if len(rows) >= LEAST_VALUES]
        samples = [thinned(rows, ROWS_PER_GROUP) for rows in sites]
        everyone = thinned(np.concatenate(samples), 2 * OTHER_ROWS)
        column, explained, gaps = table.columns[table.site], set(), []
        for standing in standing_out(measure(table, samples), max(len(sites) // STRAYS, 2)):
            at, key = standing.group, (standing.group, standing.place, standing.trait == Trait.GAPS)
            if key in explained:
                continue
            code = codes[sites[at][0]]
            name, others = column.show(code), thinned(everyone[codes[everyone] != code], OTHER_ROWS)
            words = name, f"at {column.title} {name}", "elsewhere"
            contrast = Contrast(table, self.kind, *words, table.site, samples[at], others, sites[at])
            if not (evidence := contrast.evidence(standing)):
                continue
            explained.add(key)
            if standing.trait == Trait.GAPS:
                gaps.append(evidence)
            # Of two sites at different levels, the smaller is taken to be the odd one.
            elif len(sites) > 2 or standing.trait != Trait.LEVEL or at == (len(sites[1]) <= len(sites[0])):
                yield evidence
        yield from gathered(table, gaps)
