"""The colours that all figures share, and how a figure becomes a PNG."""

import warnings
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from whyodd._base.output import atomic_path

TEAL = "#008080"
GOLD = "#daa520"
GREEN = "#2e9e44"
GREY = "#a9b4b8"


def literal(text: object) -> str:
    """Users' text as a label: Matplotlib would read what stands between dollar signs as a formula."""
    return str(text).replace("$", r"\$")


def shortened(label: object, limit: int) -> str:
    """One line that keeps both ends, since long names often differ only in their last word."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in str(label)).split())
    return literal(text if len(text) <= limit else f"{text[: limit // 2]}…{text[-((limit - 1) // 2) :]}")


def to_png(figure: Figure, dpi: int = 100) -> bytes:
    buffer = BytesIO()
    with warnings.catch_warnings():
        # The text beside a plot has the names in full.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
    return buffer.getvalue()


def write_png(figure: Figure, path: str | Path, dpi: int = 100) -> None:
    with atomic_path(path) as scratch:
        scratch.write_bytes(to_png(figure, dpi))
