"""The replication as one self-contained page."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from whyodd.render.html import png_uri, render
from whyodd.study.report import paper
from whyodd.study.report.beside import Supplement
from whyodd.study.report.conclusions import conclusions
from whyodd.study.report.exhibit import Exhibit
from whyodd.study.report.stored import Tables


def report_page(
    results: Tables,
    exhibits: Mapping[str, Sequence[Exhibit]],
    figures: Iterable[str],
    listings: Iterable[str],
    beside: Sequence[Supplement],
    provenance: Mapping[str, Any],
) -> str:
    """`figures` and `listings` are files, which the page finds by their stems."""
    numbers = {name: number for number, name in enumerate(paper.DATASETS, start=7)}
    datasets = sorted(results["datasets"].dataset, key=lambda name: numbers.get(name, 99))
    return render(
        "replication.html",
        citations=paper.CITATIONS,
        findings=conclusions(results),
        exhibits={name: [shown for shown in group if shown.rows] for name, group in exhibits.items()},
        datasets={name: numbers.get(name) for name in datasets},
        files={Path(path).stem: Path(path) for path in figures},
        embedded=lambda path: png_uri(path.read_bytes()),
        listings={Path(path).stem: Path(path).read_text(encoding="utf-8") for path in listings},
        beside=beside,
        provenance=provenance,
        config=yaml.safe_dump(
            provenance["config"], sort_keys=False, default_flow_style=None, allow_unicode=True
        ),
    )
