"""Turn a user's file into a Dataset."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from whyodd._base.errors import InputError, unknown
from whyodd.reading import read_table
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.prepare import as_text
from whyodd.table.features import Features
from whyodd.table.schema import type_table

YES = {"1", "true", "yes"}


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
    classes = as_text(table.columns[table.label].series())
    return Dataset(name, features, classes, _anomaly_class(name, sorted(classes.dropna().unique()), anomaly))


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
