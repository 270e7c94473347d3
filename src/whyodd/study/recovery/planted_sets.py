"""The benchmark's tables by name: a HiCS set (Keller, Müller and Böhm 2012), or a generated family."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whyodd.reading import read_table
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.planted import Planted

TABLES_PER_FAMILY = 3


def read_hics(arff: str | Path, info: str | Path) -> Planted:
    """Bit i of a row's class says that it is planted in the i-th subspace of the info file."""
    frame = read_table(arff)
    masks = [int(mask) for mask in frame.pop("class")]
    listed = re.findall(r"(?m)^subspace.*\[(.*)\]", Path(info).read_text())
    subspaces = [tuple(map(int, features.split(","))) for features in listed]
    truth = {
        row: [subspace for bit, subspace in enumerate(subspaces) if mask >> bit & 1]
        for row, mask in enumerate(masks)
        if mask
    }
    return Planted(frame.to_numpy(float), np.zeros(frame.shape[1], bool), truth)


def load(name: str, files: Sequence[str], seed: int) -> list[Planted]:
    """A family's tables, or the HiCS set in `files` with its columns shuffled."""
    if name in FAMILIES:
        return [generate(FAMILIES[name], seed + number) for number in range(TABLES_PER_FAMILY)]
    return [read_hics(*files).shuffled(np.random.default_rng(seed))]
