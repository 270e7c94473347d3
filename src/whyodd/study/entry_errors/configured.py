"""The planted errors as the config's detectors rank them and its methods blame them: the paper's, or a user's."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from whyodd.aspects.detectors import anomaly_scores, top_rows
from whyodd.aspects.outlying import find_aspects
from whyodd.aspects.scaling import scale
from whyodd.study.entry_errors.rivals import Answer
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.detection import detector_for
from whyodd.table.features import Features


def answers(
    contenders: Sequence[Contender], table: pd.DataFrame, rows: list[int], seed: int
) -> Iterator[Answer]:
    """For detectors, or for methods that share a scorer. A search is asked for its best single column."""
    features = Features.from_frame(table)
    if contenders[0].kind == "detector":
        matrix = scale(features).matrix
        for each in contenders:
            scores = anomaly_scores(matrix, detector_for(each, len(matrix), seed), seed)
            yield each.name, top_rows(scores, len(rows)), None
        return
    rng = np.random.default_rng(seed)
    methods = [each.method() for each in contenders]
    for name, aspects in find_aspects(features, rows, methods, max_size=1, seed=seed).items():
        # A whole explainer may name several columns, and gets one guess like the others.
        columns = [features.names[rng.choice(each.subspace)] if each.subspace else None for each in aspects]
        yield name, None, pd.DataFrame({"row": rows, "column": columns})
