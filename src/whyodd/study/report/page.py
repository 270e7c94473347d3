"""The replication as one self-contained page."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from whyodd.render.html import png_uri, render
from whyodd.study.report import paper, summary_tables
from whyodd.study.report.conclusions import findings
from whyodd.study.report.paper_tables import paper_tables
from whyodd.study.report.stored import Tables


def report_page(
    results: Tables, figures: Iterable[str], listings: Iterable[str], provenance: Mapping[str, Any]
) -> str:
    """`figures` and `listings` are files, which the page finds by their stems."""
    numbers = {name: number for number, name in enumerate(paper.DATASETS, start=7)}
    datasets = sorted(results["datasets"].dataset, key=lambda name: numbers.get(name, 99))
    return render(
        "replication.html",
        findings=findings(results),
        claims=summary_tables.claims_tables(results["claims"]),
        ranks=summary_tables.ranks_table(results),
        published=summary_tables.published_table(results),
        baselines=summary_tables.baselines_table(results),
        head_to_head=summary_tables.head_to_head_table(results),
        paper=paper_tables(results),
        datasets={name: numbers.get(name) for name in datasets},
        images={Path(path).stem: png_uri(Path(path).read_bytes()) for path in figures},
        rules=summary_tables.rules_table(results["subgroups"]) if "subgroups" in results else None,
        listings={Path(path).stem: Path(path).read_text(encoding="utf-8") for path in listings},
        provenance=provenance,
        config=yaml.safe_dump(
            provenance["config"], sort_keys=False, default_flow_style=None, allow_unicode=True
        ),
    )
