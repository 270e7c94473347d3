"""The method auto on planted and on clean tables: its answers, its ranking and its calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from whyodd.aspects.detectors import anomaly_scores, top_rows
from whyodd.aspects.scaling import scale
from whyodd.model.explainer import Explainer, Finding
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.peers import features_of
from whyodd.study.recovery.planted import Planted
from whyodd.study.replication.metrics import auc

TOP = 10
CLEAN_ROWS, CLEAN_TABLES, NEW_RECORDS = (100, 1000), 5, 200
LEVELS = (0.01, 0.05, 0.2, 0.5)


def explain(table: Planted, seed: int) -> list[tuple[int, ...]]:
    explainer = Explainer(features_of(table).table(), seed=seed)
    return [finding.statements[0].subspace for finding in explainer.explain(table.queries)]


def detection(datasets: Mapping[str, Sequence[Planted]], seed: int) -> pd.DataFrame:
    """AUC, and the share of planted rows among the first ten, for the detectors subspace and iforest.

    For ours, also the share of the queries that it calls odd, and the mean stability of their reasons.
    """
    lines: list[tuple] = []
    for name, tables in datasets.items():
        for table in tables:
            explainer = Explainer(features_of(table).table(), seed=seed)
            forest = anomaly_scores(scale(features_of(table)).matrix, "iforest", seed)
            top, planted = explainer.top_rows(TOP), table.is_anomaly
            found = explainer.explain(table.queries)
            odd = np.mean([not each.ordinary for each in found])
            ours = auc(planted, explainer.detect("subspace")), planted[top].mean(), odd, _stability(found)
            lines.append((name, "subspace", *ours))
            lines.append((name, "iforest", auc(planted, forest), planted[top_rows(forest, TOP)].mean()))
    frame = pd.DataFrame(lines, columns=["dataset", "detector", "auc", "top_10", "called_odd", "stability"])
    return frame.groupby(["dataset", "detector"], sort=False).mean().round(4).reset_index()


def calibration(seed: int) -> pd.DataFrame:
    """With nothing planted: the odd rows per table, and how often a new record's share is at most a level.

    Among a table's own rows the share is a rank, and so cannot be wrong; only new records can test it.
    """
    lines = []
    for rows in CLEAN_ROWS:
        for name, family in FAMILIES.items():
            for number in range(CLEAN_TABLES):
                table = generate(family, seed + number, rows + NEW_RECORDS, odd=0)
                features = features_of(table)
                known, new = (
                    replace(features, values=part).table() for part in np.split(table.values, [rows])
                )
                explainer = Explainer(known, seed=seed)
                odd = sum(not each.ordinary for each in explainer.explain(explainer.top_rows(TOP)))
                found = Explainer(new, known, seed=seed).explain(list(range(NEW_RECORDS)))
                shares = np.array([each.statements[0].share for each in found])
                lines.append((name, rows, odd, *((shares <= level).mean() for level in LEVELS)))
    frame = pd.DataFrame(lines, columns=["dataset", "rows", "odd_in_top_10", *(f"share_{p}" for p in LEVELS)])
    return frame.groupby(["dataset", "rows"], sort=False).mean().round(4).reset_index()


def _stability(findings: Sequence[Finding]) -> float:
    return float(np.mean([each.statements[0].stability for each in findings]))
