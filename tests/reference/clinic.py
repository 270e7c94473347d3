"""A small table with known oddities, for the tests of the library, the command and the plots."""

import numpy as np
import pandas as pd

PLANTED = {10: ("potassium",), 20: ("systolic", "diastolic"), 30: ("sex", "testosterone")}
TYPICAL = 40


def clinic(rows=400):
    random = np.random.default_rng(0)
    male = np.arange(rows) % 2 == 1
    systolic = random.normal(125, 15, rows)
    frame = pd.DataFrame(
        {
            "patient_id": [f"P{7000 + 3 * row}" for row in range(rows)],
            "sex": np.where(male, "M", "F"),
            "age": random.integers(20, 90, rows),
            "systolic": systolic,
            "diastolic": 0.6 * systolic + random.normal(0, 1.5, rows),
            "potassium": random.normal(4.2, 0.3, rows),
            "testosterone": np.where(male, 20, 2) + random.normal(0, 0.5, rows),
        }
    ).round(2)
    frame.loc[10, "potassium"] = 8.5
    frame.loc[20, ["systolic", "diastolic"]] = 145, 63
    frame.loc[30, "testosterone"] = 20
    frame.loc[TYPICAL, "age":] = 55, 125, 75, 4.2, 2
    return frame
