"""Turn a public file, a user's file or the demo's data into a Dataset."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from whyodd._base.errors import InputError, unknown
from whyodd.reading import read_table
from whyodd.study.replication.dataset import Dataset
from whyodd.table.features import Features
from whyodd.table.schema import type_table

YES = {"1", "true", "yes"}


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
    table = read_table(path)
    features = table.drop(columns=[label, *ignore]).astype(float)
    features.columns = [*names, *features.columns[len(names) :]]
    return Dataset(name, features, _as_text(table[label]).replace(dict(classes)), anomaly)


def own_dataset(
    name: str, path: str | Path, anomaly: str | bool | None, read: Mapping[str, Any], **columns: Any
) -> Dataset:
    table = type_table(read_table(path, **read), **columns)
    logging.getLogger(__name__).info("\n".join(table.summary()))
    features = table.frame(Features.of(table).places).rename(columns=str)
    if table.label is None:
        if anomaly is not None:
            raise InputError(f"config.files.{name}: `anomaly` needs `label`, the column that holds it.")
        return Dataset(name, features)
    classes = _as_text(table.columns[table.label].series())
    return Dataset(name, features, classes, _anomaly_class(name, sorted(classes.dropna().unique()), anomaly))


def demo_dataset(name: str) -> Dataset:
    from sklearn.datasets import load_breast_cancer

    bundled = load_breast_cancer(as_frame=True)
    classes = pd.Series(bundled.target_names[bundled.target], name="diagnosis")
    return Dataset(name, bundled.data, classes, "malignant")


def _as_text(classes: pd.Series) -> pd.Series:
    return classes.astype("string").str.removesuffix(".0")


def _anomaly_class(name: str, classes: list[str], anomaly: str | bool | None) -> str:
    if len(classes) < 2:
        raise InputError(f"config.files.{name}: the label column needs at least two classes.")
    if isinstance(anomaly, str):
        if anomaly not in classes:
            raise unknown(f"class of {name}", anomaly, classes)
        return anomaly
    # YAML reads a bare yes or no as a truth value.
    yes = [label for label in classes if label.lower() in YES]
    if len(classes) != 2 or len(yes) != 1:
        raise InputError(f"config.files.{name}: set `anomaly` to the anomalous class, one of {classes[:20]}.")
    return next(label for label in classes if (label in yes) == (anomaly is not False))
