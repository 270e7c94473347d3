"""The two papers' tables, from our results."""

import pandas as pd

from whyodd._base.words import counted, listed
from whyodd.study.replication.timing import UNFINISHED
from whyodd.study.report import paper
from whyodd.study.report.exhibit import Exhibit, Printed
from whyodd.study.report.stored import Tables, wide

EXTENSION_NOTE = "The extension is whyodd's own, runs at one seed and does not compete for bold."
UNFINISHED_NOTE = f"{UNFINISHED} marks a run that passed the time limit."


def paper_tables(results: Tables) -> dict[str, list[Exhibit]]:
    return {
        "table1": [datasets_table(results["datasets"])],
        "table2": [detection_table(results["detection"], results["extension_detection"], results["runtime"])],
        "tables3to6": aspect_tables(results["aspects"], results["extension_aspects"]),
        "variables": variables_tables(results.get("subgroup_variables")),
        "rules": [rules_table(results.get("subgroups"))],
    }


def datasets_table(datasets: pd.DataFrame) -> Exhibit:
    columns = {
        "dataset": ("Dataset", ""),
        "rows": ("Rows", ","),
        "features": ("Features", ","),
        "anomalies": ("Anomalies", ",.0f"),
        "share": ("Anomalies (%)", ".1f"),
    }
    shown = datasets.assign(share=(100 * datasets.anomalies / datasets.rows).round(1))
    return Exhibit.of(f"Characteristics of {counted(len(shown), 'dataset')}.", shown, columns, number=1)


def detection_table(detection: pd.DataFrame, extension: pd.DataFrame, runtime: pd.DataFrame) -> Exhibit:
    accuracy = pd.concat([detection, extension])
    timings = runtime[runtime.method.isin(detection.detector)].rename(columns={"method": "detector"})
    parts = {
        "AUC": _measure(accuracy, "auc", ".4f", "max"),
        "P@n": _measure(accuracy, "p_at_n", ".3f", "max"),
        "Seconds": _measure(timings, "seconds", ".3f", "min"),
    }
    cells = pd.concat(parts, axis=1)
    names = [*detection.dataset.unique(), "Average"]
    *rows, average = ([Printed(name), *line] for name, line in zip(names, cells.to_numpy(), strict=True))
    columns = [("", "Dataset"), *((group, paper.title(name)) for group, name in cells.columns)]
    caption = (
        f"Detection by {listed(map(paper.title, detection.detector.unique()))} on {counted(len(rows), 'dataset')}: "
        f"means over {counted(timings.runs.max(), 'seed')}, the best in bold. The time runs from scaling to AUC."
    )
    return Exhibit(_with_notes(caption, accuracy, extension), columns, [rows, [average]], number=2)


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
            name: [Printed(value, spec, on) for value, on in zip(shown[name], bold[name], strict=True)]
            for name in shown
        }
    )


def aspect_tables(aspects: pd.DataFrame, extension: pd.DataFrame) -> list[Exhibit]:
    """The paper's four groups of datasets, as far as they were run, and then any others."""
    both = pd.concat([aspects, extension.assign(wins=False)])
    methods = both.method.unique()
    found = {(line.dataset, line.row, line.method): line for line in both.itertuples()}

    def cells(dataset: str, row: int, method: str) -> list[Printed]:
        line = found[dataset, row, method]
        quality = line.quality if line.status == "ok" else UNFINISHED
        return [Printed(line.subspace), Printed(quality, ".3f", bool(line.wins))]

    def block(dataset: str) -> list[list[Printed]]:
        return [
            [
                Printed(dataset),
                Printed(row, "d"),
                *(cell for name in methods for cell in cells(dataset, row, name)),
            ]
            for row in aspects.row[aspects.dataset == dataset].unique()
        ]

    columns = [("", "Dataset"), ("", "Row")]
    columns += [(paper.title(name), label) for name in methods for label in ("subspace", "quality")]
    run = list(aspects.dataset.unique())
    groups = [*paper.ASPECT_TABLES.items(), (None, [name for name in run if name not in paper.DATASETS])]
    tables = []
    for number, group in groups:
        if names := [name for name in group if name in run]:
            shown = both[both.dataset.isin(names)]
            queries = counted(len(shown.drop_duplicates(["dataset", "row"])), "query", "queries")
            caption = (
                f"Each method's subspace and its quality at the first seed, for {queries} of {listed(names)}. "
                "Lower is better, and the lowest is in bold. Rows count from 0."
            )
            blocks = [block(name) for name in names]
            tables.append(Exhibit(_with_notes(caption, shown, extension), columns, blocks, number, keys=2))
    return tables


def _with_notes(caption: str, shown: pd.DataFrame, extension: pd.DataFrame) -> str:
    notes = {EXTENSION_NOTE: len(extension), UNFINISHED_NOTE: (shown.status != "ok").any()}
    return " ".join([caption, *(note for note, applies in notes.items() if applies)])


def variables_tables(variables: pd.DataFrame | None) -> list[Exhibit]:
    """Table 1 of Domínguez-Olmedo et al., with the range that the data has, and the like for any other study."""
    columns = {"variable": ("Variable", ""), "units": ("Units/Values", "")}
    columns |= {name: (name.capitalize(), ",.6g") for name in ("minimum", "median", "maximum")}
    tables = []
    for dataset, lines in () if variables is None else variables.groupby("dataset", sort=False):
        coimbra = dataset == "coimbra"
        units = lines.variable.map(paper.COIMBRA_UNITS if coimbra else {})
        shown = lines.assign(units=units.where(units.notna(), lines.categories)).round(3)
        caption = f"Variables and {'units' if coimbra else 'values'} of {dataset}."
        tables.append(Exhibit.of(caption, shown, columns, number=1 if coimbra else None))
    return tables or [Exhibit.of("", pd.DataFrame(), columns)]


def rules_table(subgroups: pd.DataFrame | None) -> Exhibit:
    shown = (
        pd.DataFrame(columns=["dataset"]) if subgroups is None else subgroups[subgroups.featured.astype(bool)]
    )
    columns = {
        "dataset": ("Dataset", ""),
        "max_conditions": ("Limit", "d"),
        "rule": ("Rule", ""),
        "support": ("Support", ","),
        "covered": ("Covered", ","),
        "confidence": ("Confidence", ".1%"),
    }
    caption = f"The leading rules in {listed(shown.dataset.unique())}, at each limit on their conditions."
    return Exhibit.of(caption, shown, columns, keys=2)
