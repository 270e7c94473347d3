"""How a found subspace is written in the result tables."""

from collections.abc import Sequence
from typing import Any

from whyodd.aspects.quality import quality
from whyodd.table.features import Features

COLUMNS = ["row", "method", "seed", "subspace", "positions", "size", "score", "quality"]


def named(features: Features, subspace: Sequence[int]) -> str:
    return "; ".join(str(features.names[position]) for position in subspace)


def aspect_row(features: Features, row: int, subspace: Sequence[int], score: float) -> dict[str, Any]:
    return {
        "subspace": named(features, subspace),
        "positions": " ".join(map(str, subspace)),
        "size": len(subspace),
        "score": round(score, 5),
        "quality": round(quality(features, features.values[row], subspace), 9),
    }
