"""The committed snapshot of a full run, and whether another run agrees with it."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.study.report import paper
from whyodd.study.report.beside import Supplement
from whyodd.study.report.conclusions import conclusions
from whyodd.study.report.exhibit import Exhibit, as_markdown, markdown_text
from whyodd.study.report.stored import Tables, read_tables
from whyodd.study.report.summary_tables import summary_tables


@dataclass(frozen=True)
class Agreement:
    """Lines with the same `keys` agree if `within` holds for numbers and `equal` for the rest. `spare` may not."""

    keys: list[str]
    within: dict[str, float] = field(default_factory=dict)
    equal: list[str] = field(default_factory=list)
    spare: float = 0


# Another CPU rounds sums differently. That reorders tied neighbours, and subspaces whose scores nearly tie.
WINS = 4
DETECTION = Agreement(["dataset", "detector"], {"auc": 0.01, "p_at_n": 0.05}, ["status"])
ASPECTS = Agreement(["dataset", "row", "method"], {"quality": 1e-6}, ["subspace", "status"], spare=0.03)
AGREEMENTS = {
    "datasets": Agreement(["dataset"], equal=["rows", "features", "anomalies"]),
    "detection": DETECTION,
    "aspects": ASPECTS,
    "wins": Agreement(["method"], {"wins": WINS}, ["queries"]),
    "claims": Agreement(["id"], equal=["verdict"]),
    "detector_ranks": Agreement(["detector"], {"mean_auc": 0.005, "mean_rank": 0.15, "best_on": 1}),
    "friedman": Agreement(["datasets", "detectors"], {"statistic": 1.5, "critical_difference": 1e-3}),
    "wins_by_seed": Agreement(["seed", "method"], {"wins": WINS}),
    "equal_size": Agreement(["size", "seed", "method"], {"wins": WINS, "mean_quality": 0.03}),
    "baselines": Agreement(
        ["method"], {"mean_size": 0.05, "mean_quality": 0.03, "random_wins": WINS, "tied_answers": WINS}
    ),
    "head_to_head": Agreement(
        ["method", "rival", "its_size"], dict.fromkeys(["better", "tied", "worse"], WINS)
    ),
    "subgroups": Agreement(["dataset", "max_conditions", "rule"], equal=["covered", "support", "outliers"]),
    "extension_detection": DETECTION,
    "extension_aspects": ASPECTS,
}


def write_snapshot(
    files: Iterable[str], beside: Sequence[Supplement], provenance: Mapping[str, Any], folder: Path
) -> None:
    """Replace `folder` with copies of `files` and an index, once all of that is written."""
    if provenance["config"]["files"]:
        raise InputError("The snapshot is public, so it takes no run with `files` of your own.")
    with TemporaryDirectory(dir=folder.parent) as scratch:
        fresh = Path(scratch, "fresh")
        fresh.mkdir()
        for path in files:
            shutil.copyfile(path, fresh / Path(path).name)
        for supplement in beside:
            for path in supplement.files:
                (fresh / supplement.name).mkdir(exist_ok=True)
                shutil.copyfile(path, fresh / supplement.name / Path(path).name)
        (fresh / "README.md").write_text(_index(fresh, beside, provenance), encoding="utf-8")
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        fresh.rename(folder)


def _index(folder: Path, beside: Sequence[Supplement], provenance: Mapping[str, Any]) -> str:
    results = read_tables(folder.glob("*.csv"))
    tables = summary_tables(results)
    versions = ", ".join(f"{name} {version}" for name, version in provenance["versions"].items())
    credits = [f"{file['dataset']}: {file['credit']}" for file in provenance["data"]]
    parts = [
        "# Results of a full run",
        f"`snakemake reference` wrote this folder, on {provenance['hardware']}, with {versions}.",
        "The tables of Samariya et al.: [1](table1.md), [2](table2.md), [3 to 6](tables3to6.md). "
        "Of Domínguez-Olmedo et al.: [1](variables.md).",
        "## Findings",
        "\n".join(
            f"- **{markdown_text(head)}** {markdown_text(text)}" for head, text in conclusions(results)
        ),
        "## Claims",
        as_markdown(tables.pop("claims")),
        "## How solid they are",
        *filter(None, map(as_markdown, tables.values())),
        "## Figures",
        *(f"![{path.stem}]({path.name})" for path in sorted(folder.glob("*.png"))),
        *(part for supplement in beside for part in _section(supplement)),
        "## Sources",
        "\n".join(f"- {markdown_text(source)}" for source in [*paper.CITATIONS, *credits]),
    ]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def _section(supplement: Supplement) -> Iterator[str]:
    yield f"## {markdown_text(supplement.heading)}"
    yield markdown_text(f"{supplement.about} {supplement.lack}")
    for item in supplement.contents:
        if isinstance(item, Exhibit):
            yield as_markdown([item])
        else:
            yield f"![{markdown_text(item[1])}]({supplement.name}/{item[0].name})"


def check_snapshot(results: Tables, folder: Path) -> None:
    paths = [folder / f"{name}.csv" for name in AGREEMENTS]
    if missing := [path for path in paths if not path.is_file()]:
        raise InputError(f"There is no {missing[0]}. `snakemake reference` writes the snapshot.")
    snapshot = read_tables(paths)
    problems = [
        f"{name}.csv: {problem}"
        for name, agreement in AGREEMENTS.items()
        for problem in _problems(results[name], snapshot[name], agreement)
    ]
    if problems:
        advice = "If the change is meant, refresh it with `snakemake reference`."
        raise InputError("\n  ".join([f"This run differs from the snapshot. {advice}", *problems]))


def _problems(run: pd.DataFrame, snapshot: pd.DataFrame, agreement: Agreement) -> Iterator[str]:
    both = run.merge(snapshot, "outer", on=agreement.keys, suffixes=("", "_before"), indicator="side")
    notes = both.side.astype(str).map({"left_only": "is new", "right_only": "is missing", "both": ""})
    for column in [*agreement.within, *agreement.equal]:
        now, before = both[column], both[f"{column}_before"]
        if column in agreement.within:
            same = np.isclose(
                now.astype(float), before.astype(float), 0, agreement.within[column], equal_nan=True
            )
        else:
            same = (now == before) | (now.isna() & before.isna())
        for line in both.index[~same & (notes == "")]:
            notes[line] = f"has {column} {now[line]}, and had {before[line]}"
    different = notes[notes != ""]
    if len(different) > agreement.spare * len(snapshot):
        yield f"{len(different)} of {len(both)} lines differ"
        for line, note in different.head(5).items():
            yield f"{' '.join(map(str, both.loc[line, agreement.keys]))} {note}"
