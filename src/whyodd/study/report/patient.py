"""The paper's Patient A: many pregnancies and a low diabetes pedigree function, in the Pima data."""

from itertools import combinations

import pandas as pd

from whyodd.aspects.outlying import score_aspects
from whyodd.study.replication.aspect_rows import named
from whyodd.study.replication.dataset import Dataset
from whyodd.table.features import Features


def patient_a(pima: Dataset) -> pd.DataFrame:
    """Her density rank in every pair of features, most outlying first.

    The paper gives no row, so we take the one with most pregnancies in the lowest quarter of pedigree.
    """
    table = pima.features
    row = int(table.pregnancies[table.pedigree <= table.pedigree.quantile(0.25)].idxmax())
    features = Features.from_frame(table)
    pairs = list(combinations(range(table.shape[1]), 2))
    ranks = pd.DataFrame(
        {
            "row": row,
            "subspace": [named(features, pair) for pair in pairs],
            "positions": [" ".join(map(str, pair)) for pair in pairs],
            "density_rank": score_aspects(features, [row], pairs, "density_rank")[0].astype(int),
        }
    )
    return ranks.sort_values("density_rank", kind="stable")
