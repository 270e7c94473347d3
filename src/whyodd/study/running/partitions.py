"""The findings of a table that was checked one Parquet file at a time."""

from collections.abc import Mapping

import pandas as pd


def combined(findings: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """One table, led by each finding's file. The problem with the strongest finding comes first."""
    table = pd.concat(findings, names=["partition"]).reset_index("partition").reset_index(drop=True)
    strongest = table.groupby(["partition", "problem"], sort=False).strength.transform("max")
    return table.loc[strongest.sort_values(ascending=False, kind="stable").index]


def counts(findings: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """One line, in which a file without findings counts too."""
    line = {
        "partitions": len(findings),
        "with findings": sum(len(table) > 0 for table in findings.values()),
        "problems": sum(table.problem.nunique() for table in findings.values()),
        "findings": sum(map(len, findings.values())),
    }
    return pd.DataFrame([line])
