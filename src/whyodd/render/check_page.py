"""The page that `whyodd check --report` writes."""

from pathlib import Path

from matplotlib.figure import Figure

from whyodd._base.output import write_text
from whyodd._base.progress import progress_bar
from whyodd.model.audit import Audit
from whyodd.model.weighing import Problem
from whyodd.plots.findings import PANEL, draw_findings, has_plot
from whyodd.plots.style import to_png
from whyodd.render.check_text import Digest
from whyodd.render.html import png_uri, render

EXAMPLES = 5
MAX_PLOTTED, MAX_LISTED = 60, 500  # problems; a plot takes about a tenth of a second


def write_problems(digest: Digest, source: Path, reference: Path | None, path: Path) -> None:
    problems = digest.audit.problems
    plots = []
    with progress_bar("Plotting", len(problems[:MAX_PLOTTED])) as bar:
        for problem in problems[:MAX_PLOTTED]:
            plots.append(_plot(digest.audit, problem))
            bar.update()
    page = render(
        "check.html",
        source=source.name,
        reference=reference and reference.name,
        digest=digest,
        problems=problems[:MAX_LISTED],
        unlisted=len(problems[MAX_LISTED:]),
        plots=plots,
        examples=EXAMPLES,
        summary=digest.summary(private=True),
    )
    write_text(page, path)


def _plot(audit: Audit, problem: Problem) -> str | None:
    if not has_plot(audit.table, problem.findings[0], audit.reference):
        return None
    figure = Figure(PANEL, layout="constrained")
    draw_findings(figure.add_subplot(), audit.table, problem.findings, audit.reference, EXAMPLES)
    return png_uri(to_png(figure, dpi=130))
