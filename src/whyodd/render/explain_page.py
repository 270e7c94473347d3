"""The page that `whyodd explain --report` writes."""

from pathlib import Path

from matplotlib.figure import Figure

from whyodd._base.output import write_text
from whyodd._base.progress import progress_bar
from whyodd.model.explainer import Finding, Statement
from whyodd.plots.findings import PANEL
from whyodd.plots.odd_rows import draw_reason
from whyodd.plots.style import to_png
from whyodd.render.explain_text import Listing, sigmas
from whyodd.render.html import png_uri, render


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
        summary=listing.table.summary(private=True),
    )
    write_text(page, path)


def _plot(listing: Listing, finding: Finding, statement: Statement) -> str | None:
    if not (statement.subspace or statement.evidence):
        return None
    figure = Figure(PANEL, layout="constrained")
    draw_reason(figure.add_subplot(), listing.explainer, finding.row, statement.subspace, statement.evidence)
    return png_uri(to_png(figure, dpi=130))
