"""How `whyodd check` grows with the rows, with a page and a query list, and past memory."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.analyst import WHYODD
from benchmarks.clock import usage
from benchmarks.tables import coded_table, laboratory_table, long_table, visits_table, with_slips, write_csv

SHAPES = {
    "20 measurements": lambda rows: laboratory_table(rows, 20),
    "visits at sites": visits_table,
    "long format": long_table,
    "ten categories": coded_table,
}
PARTS = int(os.environ.get("WHYODD_MILLIONS", 100))


def measure() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        file, outputs = (
            scratch / "table.csv",
            ["--report", scratch / "page.html", "--queries", scratch / "queries.xlsx"],
        )
        for name, generate in SHAPES.items():
            for rows in (10_000, 100_000, 1_000_000):
                write_csv(with_slips(generate(rows), 0.001), file)
                yield (
                    f"`whyodd check --report --queries`, {name}, {rows:,} rows",
                    str(usage([*WHYODD, "check", file, *outputs])),
                )
        model, folder = scratch / "model.whyodd", scratch / "parts"
        write_csv(laboratory_table(100_000, 10), file)
        usage([*WHYODD, "fit", file, "--output", model])
        folder.mkdir()
        for part in range(PARTS):
            with_slips(laboratory_table(1_000_000, 10, seed=part), 0.0001).to_parquet(
                folder / f"{part:03}.parquet"
            )
        streamed = usage([*WHYODD, "check", folder, "--reference", model, "--format", "csv"])
        yield f"`whyodd check FOLDER --reference MODEL`, {PARTS} million × 10", str(streamed)
