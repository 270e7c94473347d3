"""The page that `whyodd explain --report` writes."""

from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from whyodd.cli.listing import Listing
from whyodd.findings import Finding, Statement
from whyodd.output import write_text
from whyodd.pages import png_uri, render
from whyodd.plots.records import PANEL, draw_reason
from whyodd.plots.style import to_png
from whyodd.progress import progress_bar
from whyodd.reasons import sigmas


def write_report(listing: Listing, source: Path, reference: Path | None, path: Path) -> None:
    records = []
    with progress_bar("Plotting", len(listing.findings)) as bar:
        for finding in listing.findings:
            reasons = [
                {
                    "text": text,
                    "evidence": listing.evidence(statement),
                    "plot": _plot(listing, finding, statement),
                }
                for text, statement in zip(listing.texts(finding), finding.statements, strict=True)
            ]
            columns = [listing.explainer.labels(statement.subspace) for statement in finding.statements]
            records.append(
                {"finding": finding, "title": listing.title(finding), "reasons": reasons, "columns": columns}
            )
            bar.update()
    page = render(
        "explain.html",
        source=source.name,
        reference=reference and reference.name,
        headline=listing.headline(),
        method=listing.method,
        records=records,
        sigmas=sigmas,
        # Without the notes, which quote cells of other records.
        summary=replace(listing.table, notes=[]).summary(),
    )
    write_text(page, path)


def _plot(listing: Listing, finding: Finding, statement: Statement) -> str | None:
    if not statement.subspace:
        return None
    figure = Figure(PANEL, layout="constrained")
    draw_reason(figure.add_subplot(), listing.explainer, finding.row, statement.subspace)
    return png_uri(to_png(figure, dpi=130))
