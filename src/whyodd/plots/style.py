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
    buffer = BytesIO()
    _save(figure, buffer, "png", dpi)
    return buffer.getvalue()


def write_figure(figure: Figure, *paths: str | Path, dpi: int = 100) -> None:
    """Write each path as PNG or PDF, by its suffix."""
    for path in map(Path, paths):
        with atomic_path(path) as scratch:
            _save(figure, scratch, path.suffix[1:], dpi)
        figure.set_layout_engine(None)  # the first form has placed everything


def _save(figure: Figure, target: Path | BytesIO, form: str, dpi: int) -> None:
    with warnings.catch_warnings(), rc_context({"pdf.fonttype": TRUETYPE}):
        # The text beside a plot has the names in full.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(target, format=form, dpi=dpi, metadata=_UNDATED[form])
