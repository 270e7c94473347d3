"""How often `whyodd.check` finds something in a table in which nothing is wrong."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from whyodd.api import check
from whyodd.study.entry_errors.clean_tables import GENERATORS
from whyodd.study.entry_errors.real_tables import Files

SIZES = (50, 400, 3000)
# Further tables with sites, whose rate of findings about a site is a measure of its own.
SITE_SIZES = (200, 300, 600, 800, 1200, 1500, 2000)


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    lines = []
    for place, (family, generate) in enumerate(GENERATORS.items()):
        for rows in SIZES + (SITE_SIZES if family == "sites" else ()):
            for seed in seeds:
                findings = check(generate(np.random.default_rng([seed, place, rows]), rows))
                lines.append(
                    {
                        "family": family,
                        "rows": rows,
                        "seed": seed,
                        "findings": len(findings),
                        "site_findings": findings["group"].count(),
                        "checks": " ".join(findings["kind"].unique()),
                    }
                )
    return pd.DataFrame(lines)
