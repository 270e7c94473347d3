"""Generated tables of any size, in the shapes that users have."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv


def laboratory_table(rows: int, features: int, group: int = 4, seed: int = 0) -> pd.DataFrame:
    """Groups of correlated values, every other one skewed, as a laboratory would round them."""
    generator = np.random.default_rng([rows, features, seed])
    shared = generator.normal(size=(rows, -(-features // group))).repeat(group, axis=1)[:, :features]
    values = 0.8 * shared + 0.6 * generator.normal(size=shared.shape)
    values[:, ::2] = np.exp(values[:, ::2] / 2)
    return pd.DataFrame((50 + 10 * values).round(2)).add_prefix("test_")


def visits_table(rows: int) -> pd.DataFrame:
    """Five visits per patient, at 20 sites."""
    generator, (patient, visit) = np.random.default_rng(rows), np.divmod(np.arange(rows), 5)
    own = laboratory_table(patient[-1] + 1, 6).iloc[patient].reset_index(drop=True)
    days = generator.integers(0, 900, len(own))[patient] + 90 * visit + generator.integers(0, 30, rows)
    return (
        (own + generator.normal(size=own.shape))
        .round(1)
        .assign(
            patient_id=[f"P{number}" for number in patient],
            site=[f"Site {number}" for number in patient % 20],
            visit_date=pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"),
            sex=np.array(["F", "M"])[generator.integers(2, size=rows)[patient]],
        )
    )


def long_table(rows: int) -> pd.DataFrame:
    """One result to a row, of 200 tests."""
    generator = np.random.default_rng(rows)
    test = generator.zipf(1.3, rows) % 200
    value = generator.lognormal(3, 2, 200)[test] * generator.lognormal(0, 0.2, rows)
    return pd.DataFrame(
        {
            "patient_id": generator.integers(rows // 20, size=rows),
            "item": 50_000 + 7 * test,
            "value": value.round(3),
        }
    )


def coded_table(rows: int) -> pd.DataFrame:
    """Ten categories of up to 500 values, and a cost."""
    generator = np.random.default_rng(rows)
    codes = {
        f"field_{size}": generator.zipf(1.2, rows) % size for size in (2, 3, 5, 8, 12, 20, 50, 100, 200, 500)
    }
    cost = generator.lognormal(5, 1, 100)[codes["field_100"]] * generator.lognormal(0, 0.3, rows)
    return ("K" + pd.DataFrame(codes).astype(str)).assign(cost=cost.round(2))


def with_slips(table: pd.DataFrame, share: float) -> pd.DataFrame:
    """With a decimal slip in this share of the rows, in the first column of fractions."""
    column, wrong = table.select_dtypes(float).columns[0], np.random.default_rng(0).random(len(table)) < share
    return table.assign(**{column: (table[column] * np.where(wrong, 10, 1)).round(3)})


def write_csv(table: pd.DataFrame, path: Path) -> None:
    pyarrow.csv.write_csv(pa.Table.from_pandas(table), path)
