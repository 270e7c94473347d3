"""Tables 1 to 6 of Samariya et al., from our results."""

import pandas as pd

from whyodd.study.replication.timing import UNFINISHED
from whyodd.study.report import paper
from whyodd.study.report.stored import Tables, wide
from whyodd.study.report.typeset import Cell, Table

EXTENSION_NOTE = (
    "The extension is whyodd's own, is not in the paper, runs at one seed and does not compete for bold."
)
UNFINISHED_NOTE = f"{UNFINISHED} marks a run that passed the time limit."


def paper_tables(results: Tables) -> dict[str, list[Table]]:
    return {
        "table1": [datasets_table(results["datasets"])],
        "table2": [detection_table(results["detection"], results["extension_detection"], results["runtime"])],
        "tables3to6": aspect_tables(results["aspects"], results["extension_aspects"]),
    }


def datasets_table(datasets: pd.DataFrame) -> Table:
    rows = [
        [
            Cell(name),
            *(Cell(count, ",") for count in (size, features, anomalies)),
            Cell(round(100 * anomalies / size, 1) if pd.notna(anomalies) else None, ".1f"),
        ]
        for name, size, features, anomalies in datasets[
            ["dataset", "rows", "features", "anomalies"]
        ].to_numpy()
    ]
    labels = ["Dataset", "Rows", "Features", "Anomalies", "Anomalies (%)"]
    return Table("Table 1. Characteristics of the datasets.", [("", label) for label in labels], [rows])


def detection_table(detection: pd.DataFrame, extension: pd.DataFrame, runtime: pd.DataFrame) -> Table:
    accuracy = pd.concat([detection, extension])
    timings = runtime[runtime.method.isin(detection.detector)].rename(columns={"method": "detector"})
    parts = {
        "AUC": _measure(accuracy, "auc", ".4f", "max"),
        "P@n": _measure(accuracy, "p_at_n", ".3f", "max"),
        "Seconds": _measure(timings, "seconds", ".3f", "min"),
    }
    cells = pd.concat(parts, axis=1)
    names = [*detection.dataset.unique(), "Average"]
    *rows, average = ([Cell(name), *line] for name, line in zip(names, cells.to_numpy(), strict=True))
    columns = [("", "Dataset"), *((group, paper.title(name)) for group, name in cells.columns)]
    caption = "Table 2. Detection: means over the seeds, the best in bold. The time runs from scaling to AUC."
    return Table(_with_notes(caption, accuracy), columns, [rows, [average]])


def _measure(table: pd.DataFrame, column: str, spec: str, best: str) -> pd.DataFrame:
    """Cells by dataset and detector, then the averages, which a detector only has if it always finished."""
    table = table.assign(late=table.status != "ok")
    values, late = (wide(table, "dataset", "detector", name) for name in (column, "late"))
    values = pd.concat([values, values.mean().round(6).to_frame().T], ignore_index=True)
    late = pd.concat([late, late.max().to_frame().T], ignore_index=True) == 1
    competing = values.mask(late).drop(columns=paper.EXTENSIONS, errors="ignore")
    bold = competing.eq(competing.agg(best, axis=1), axis=0).reindex(columns=values.columns, fill_value=False)
    shown = values.astype(object).mask(late, UNFINISHED)
    return pd.DataFrame(
        {
            name: [Cell(value, spec, on) for value, on in zip(shown[name], bold[name], strict=True)]
            for name in shown
        }
    )


def aspect_tables(aspects: pd.DataFrame, extension: pd.DataFrame) -> list[Table]:
    """The paper's four groups of datasets, as far as they were run, and then any others."""
    both = pd.concat([aspects, extension.assign(wins=False)])
    methods = both.method.unique()
    found = {(line.dataset, line.row, line.method): line for line in both.itertuples()}

    def cells(dataset: str, row: int, method: str) -> list[Cell]:
        line = found[dataset, row, method]
        quality = line.quality if line.status == "ok" else UNFINISHED
        return [Cell(line.subspace), Cell(quality, ".3f", bool(line.wins))]

    def block(dataset: str) -> list[list[Cell]]:
        return [
            [Cell(dataset), Cell(row, "d"), *(cell for name in methods for cell in cells(dataset, row, name))]
            for row in aspects.row[aspects.dataset == dataset].unique()
        ]

    columns = [("", "Dataset"), ("", "Row")]
    columns += [(paper.title(name), label) for name in methods for label in ("subspace", "quality")]
    run = list(aspects.dataset.unique())
    groups = {f"Table {number}": names for number, names in paper.ASPECT_TABLES.items()}
    groups["Beyond the paper"] = [name for name in run if name not in paper.DATASETS]
    tables = []
    for label, group in groups.items():
        if names := [name for name in group if name in run]:
            caption = (
                f"{label}. Each query's subspace and its quality on {', '.join(names)}. "
                "Lower is better, and the lowest is in bold. Rows count from 0."
            )
            notes = _with_notes(caption, both[both.dataset.isin(names)])
            tables.append(Table(notes, columns, [block(name) for name in names]))
    return tables


def _with_notes(caption: str, shown: pd.DataFrame) -> str:
    return " ".join([caption, EXTENSION_NOTE, *[UNFINISHED_NOTE] * bool((shown.status != "ok").any())])
