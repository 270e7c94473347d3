"""The colours that all figures share, and how a figure becomes a PNG or a PDF."""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from whyodd._base.output import atomic_path

TEAL = "#008080"
GOLD = "#daa520"
GREEN = "#2e9e44"
GREY = "#a9b4b8"
SLATE = "#44546a"
MAX_AREA = 260  # of a dot that many rows share, in square points
POINTS_PER_INCH = 72
TRUETYPE = 42  # publishers refuse the Type 3 fonts that Matplotlib embeds by default
# The same figure gives the same bytes.
_UNDATED = {"png": {"Software": None}, "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"])}


def literal(text: object) -> str:
    """Users' text as a label: Matplotlib would read what stands between dollar signs as a formula."""
    return str(text).replace("$", r"\$")


def shortened(label: object, limit: int) -> str:
    """One line that keeps both ends, since long names often differ only in their last word."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in str(label)).split())
    return literal(text if len(text) <= limit else f"{text[: limit // 2]}…{text[-((limit - 1) // 2) :]}")


def dot_areas(counts: np.ndarray, area: float) -> np.ndarray:
    """Areas for dots that `counts` rows share: in proportion, or by the power that keeps the largest in bounds."""
    power = np.log(MAX_AREA / area) / np.log(counts.max(initial=2))
    return area * counts ** min(power, 1.0)


def to_png(figure: Figure, dpi: int = 100) -> bytes:
    return _drawn(figure, "png", dpi)


def write_figure(figure: Figure, *paths: str | Path, dpi: int = 100) -> None:
    """Write each path as PDF or PNG, by its suffix. The PNG is a picture of the PDF, which saves a second drawing."""
    from pypdfium2 import PdfDocument

    pdf = _drawn(figure, "pdf", dpi)
    for path in map(Path, paths):
        with atomic_path(path) as scratch:
            if path.suffix == ".pdf":
                scratch.write_bytes(pdf)
            else:
                with PdfDocument(pdf) as document:
                    document[0].render(dpi / POINTS_PER_INCH).to_pil().save(scratch)


def _drawn(figure: Figure, form: str, dpi: int) -> bytes:
    buffer = BytesIO()
    with warnings.catch_warnings(), rc_context({"pdf.fonttype": TRUETYPE}):
        # The text beside a plot has the names in full.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(buffer, format=form, dpi=dpi, metadata=_UNDATED[form])
    return buffer.getvalue()
