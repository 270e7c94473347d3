"""Turn a public file or the demo's data into a Dataset."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from whyodd._base.errors import InputError, unknown
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.public_files import read_public


def public_dataset(
    name: str,
    path: str | Path,
    label: str,
    anomaly: str,
    classes: Mapping[str, str],
    ignore: Sequence[str],
    names: Sequence[str],
) -> Dataset:
    """Every other column is a number, as in the papers, so nothing is inferred."""
    table = read_public(path)
    for column in {label, *ignore} - {*table.columns}:
        raise unknown(f"column of {name} in datasets.yaml", column, table.columns)
    if len(names) > (count := table.shape[1] - 1 - len(ignore)):
        raise InputError(f"datasets.yaml gives {name} {len(names)} names, and it has {count} features.")
    labels = as_text(table[label]).replace(dict(classes))
    if anomaly not in set(labels):
        raise unknown(f"class of {name} in datasets.yaml", anomaly, labels.unique())
    features = table.drop(columns=[label, *ignore]).astype(float)
    features.columns = [*names, *features.columns[len(names) :]]
    return Dataset(name, features, labels, anomaly)


def demo_dataset(name: str) -> Dataset:
    from sklearn.datasets import load_breast_cancer

    bundled = load_breast_cancer(as_frame=True)
    classes = pd.Series(bundled.target_names[bundled.target], name="diagnosis")
    return Dataset(name, bundled.data, classes, "malignant")


def as_text(classes: pd.Series) -> pd.Series:
    return classes.astype("string").str.removesuffix(".0")
