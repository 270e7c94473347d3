"""Experiment 2 of Samariya et al.: each query's outlying aspect by the methods that share one scorer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from whyodd.aspects.outlying import Aspect, find_aspects
from whyodd.study.replication import aspect_rows, timing
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.table.features import Features

COLUMNS = [*aspect_rows.COLUMNS, "ties", "trivial", "alternatives", "by_size", "status"]


def explain_queries(
    dataset: Dataset, rows: Sequence[int], contenders: Sequence[Contender], seeds: Sequence[int], limit: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Aspects per seed, query and method, and timings per seed and method."""
    features = Features.from_frame(dataset.features)
    methods = [contender.method() for contender in contenders]
    find = partial(find_aspects, methods=methods, by_size=True, **contenders[0].search)
    if not methods[0].plugin:  # loading the compiled code is not the method's time
        find(features=Features(np.eye(3), (0, 1, 2), {}), rows=[0])
    titles = [method.title for method in methods]
    note = f"{' and '.join(titles)} share one pass and are timed together" if len(methods) > 1 else ""
    results, timings = [], []
    for seed in seeds if methods[0].repeated else seeds[:1]:
        found, spent = timing.timed(partial(find, features=features, rows=rows, seed=seed), limit)
        for name in (method.name for method in methods):
            timings.append({"method": name, "seed": seed, "note": note, **spent})
            for place, row in enumerate(rows):
                cells = (
                    _cells(features, row, found[name][place]) if found else {"subspace": timing.UNFINISHED}
                )
                results.append({"row": row, "method": name, "seed": seed, "status": spent["status"], **cells})
        if found is None:
            break
    table = pd.DataFrame(results, columns=COLUMNS).astype({"size": "Int64", "ties": "Int64"})
    return table, pd.DataFrame(timings, columns=timing.COLUMNS)


def _cells(features: Features, row: int, aspect: Aspect) -> dict[str, Any]:
    return aspect_rows.aspect_row(features, row, aspect.subspace, aspect.score) | {
        "ties": aspect.ties,
        "trivial": aspect_rows.named(features, aspect.trivial),
        "alternatives": " | ".join(aspect_rows.named(features, other) for other in aspect.alternatives),
        "by_size": " | ".join(" ".join(map(str, best)) for best in aspect.by_size),
    }
