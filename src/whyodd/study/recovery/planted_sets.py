"""The benchmark's tables by name: HiCS (Keller et al. 2012), Xu et al. 2021, a generated family or a user's own."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from whyodd.study.recovery.catalogue import XU_TRUTHS, collection_of
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.planted import Planted
from whyodd.study.recovery.truths import read_truth
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.public_files import read_public
from whyodd.table.features import Features

TABLES_PER_FAMILY = 3


def read_hics(arff: str | Path, info: str | Path) -> Planted:
    """Bit i of a row's class says that it is planted in the i-th subspace of the info file."""
    frame = read_public(arff)
    masks = [int(mask) for mask in frame.pop("class")]
    listed = re.findall(r"(?m)^subspace.*\[(.*)\]", Path(info).read_text())
    subspaces = [tuple(map(int, features.split(","))) for features in listed]
    truth = {
        row: [subspace for bit, subspace in enumerate(subspaces) if mask >> bit & 1]
        for row, mask in enumerate(masks)
        if mask
    }
    return Planted(frame.to_numpy(float), np.zeros(frame.shape[1], bool), truth)


def with_truths(frame: pd.DataFrame, files: Mapping[str, str]) -> Planted:
    features = Features.from_frame(frame)
    given = {source: read_truth(path, features.names, len(frame)) for source, path in files.items()}
    return Planted(features.values, features.categorical, next(iter(given.values())), given)


def load(name: str, files: Sequence[str], seed: int) -> list[Planted]:
    """A family's tables, or the set in `files`: its data, and then its truth."""
    match collection_of(name):
        case "generated":
            return [generate(FAMILIES[name], seed + number) for number in range(TABLES_PER_FAMILY)]
        case "hics":
            return [read_hics(*files).shuffled(np.random.default_rng(seed))]
        case "xu":
            return [
                with_truths(read_public(files[0]).iloc[:, :-1], dict(zip(XU_TRUTHS, files[1:], strict=True)))
            ]
    return [with_truths(Dataset.load(files[0]).features, {"": files[1]})]
