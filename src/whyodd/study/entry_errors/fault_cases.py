"""Which fault of a record or a site goes into which table, and whether `whyodd.check` finds it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
import pandas as pd

from whyodd.api import check
from whyodd.study.entry_errors import record_faults as faults
from whyodd.study.entry_errors.clean_tables import stays
from whyodd.study.entry_errors.marking import cells_of
from whyodd.study.entry_errors.real_tables import MEASUREMENTS, Files, load_table
from whyodd.study.entry_errors.site_faults import CHANGES, faulty_site

LAB_UNITS = {"bili": "mg/dL", "albumin": "g/dL", "ast": "U/mL", "platelet": "10^9/L", "protime": "s"}
LABS = [*LAB_UNITS, "chol", "alk.phos"]
STAYS, LONG, DEALT = "generated stays", "pbcseq, long", "nhefs, dealt to 12 sites"

Planter = Callable[[pd.DataFrame, np.random.Generator], list[faults.Fault]]

CASES: list[tuple[str, str, Planter]] = [
    ("wrong year", STAYS, partial(faults.shifted_year, column="discharged", years=1)),
    ("wrong decade", "Gestation", partial(faults.shifted_year, column="date", years=10)),
    ("placeholder date", "Gestation", partial(faults.placeholder_date, column="date")),
    ("dates reversed", STAYS, partial(faults.exchanged, first="admitted", second="discharged")),
    ("age against birth date", STAYS, partial(faults.other_age, column="age")),
    ("jump in a history", "dietox", partial(faults.jump, subject="Pig", column="Weight")),
    ("jump in a history", "pbcseq", partial(faults.jump, subject="id", column="albumin")),
    ("changed attribute", "dietox", partial(faults.changed_attribute, subject="Pig", column="Evit")),
    ("changed attribute", "pbcseq", partial(faults.changed_attribute, subject="id", column="sex")),
    ("carried values", "dietox", partial(faults.carried, subject="Pig", columns=["Weight"])),
    ("carried values", "pbcseq", partial(faults.carried, subject="id", columns=LABS)),
    ("another patient's values", "pbcseq", partial(faults.anothers_visit, subject="id", columns=LABS)),
    ("visit under another ID", "pbcseq", partial(faults.wrong_id, subject="id")),
    ("repeated record", "NCbirths", faults.repeated),
    ("repeated under a new ID", "Gestation", partial(faults.repeated, kept=["id"])),
    ("repeated under a new ID", "nhefs", partial(faults.repeated, kept=["seqn"])),
    (
        "skipped question answered",
        "nhefs",
        partial(faults.answered, column="yrdth", unless="death", equals=0),
    ),
    (
        "skipped question answered",
        "opt",
        partial(faults.answered, column="BL.Cig.Day", unless="Use.Tob", equals="No "),
    ),
    ("answer missing", "thyroid_disease", partial(faults.unanswered, column="T3_reading")),
    ("decimal slip in a long table", LONG, partial(faults.slipped, column="value")),
    ("wrong unit in a long table", LONG, partial(faults.other_label, column="unit")),
    *(
        (kind, table, partial(faulty_site, change=change, site=site, decimals=decimals))
        for kind, change in CHANGES.items()
        for table, site, decimals in [
            ("opt", "Clinic", {"Birthweight": 0, "BL.PD.avg": 3}),
            (DEALT, "centre", {"sbp": 0, "cholesterol": 0, "wt71": 2}),
        ]
    ),
]


def in_long_format(pbcseq: pd.DataFrame) -> pd.DataFrame:
    """A row per result of the first 100 patients, with a numeric code for the test."""
    long = pbcseq[pbcseq["id"] <= 100].melt(["id", "day"], list(LAB_UNITS), "test").dropna()
    codes = {name: 50801 + 7 * place for place, name in enumerate(LAB_UNITS)}
    long = long.assign(unit=long["test"].map(LAB_UNITS), test=long["test"].map(codes))
    return long.sort_values(["id", "day"], ignore_index=True)


def dealt_to_sites(nhefs: pd.DataFrame) -> pd.DataFrame:
    """Real values at sites that differ by chance alone."""
    sites = np.random.default_rng(0).integers(1, 13, len(nhefs))
    return nhefs[["seqn", "sex", *MEASUREMENTS["nhefs"].split()]].assign(
        centre=[f"C{each:02}" for each in sites]
    )


def base_table(name: str, files: Files) -> pd.DataFrame:
    if name == STAYS:
        return stays(np.random.default_rng(0), 1000)
    if name == LONG:
        return in_long_format(load_table(files["pbcseq"]))
    return dealt_to_sites(load_table(files["nhefs"])) if name == DEALT else load_table(files[name])


def count_found(planted: list[faults.Fault], new: set[tuple]) -> dict[str, int]:
    """`new` holds the findings that the untouched table does not get."""
    about = [
        {
            (row, column, group)
            for row, column, group in new
            if row in fault.rows or (fault.site and (str(group), column) == (fault.site, fault.column))
        }
        for fault in planted
    ]
    return {
        "planted": len(planted),
        "found": sum(map(bool, about)),
        "other_findings": len(new.difference(*about)),
    }


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    @cache
    def untouched(name: str) -> tuple[pd.DataFrame, set[tuple]]:
        table = base_table(name, files)
        return table, cells_of(check(table))

    lines = []
    for kind, name, planter in CASES:
        for seed in seeds:
            table = untouched(name)[0].copy()
            planted = planter(table, np.random.default_rng(seed))
            new = cells_of(check(table)) - untouched(name)[1]
            lines.append({"fault": kind, "table": name, "seed": seed} | count_found(planted, new))
    return pd.DataFrame(lines)
