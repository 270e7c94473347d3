"""A made-up study export with a column of every role, and a fault for every kind of check."""

import numpy as np
import pandas as pd

PARTS = {"subject": "patient", "time": "seen", "site": "site", "id": "record"}
SECRETS = ("PAT-", "REC-", "Zebedee")  # in every patient's ID, record's ID and note
WARDS = ["Cardiology", "Neurology", "Oncology", "Orthopaedics"]


def visits(patients=120, seed=0):
    """Five visits of each patient, with nothing wrong."""
    random = np.random.default_rng(seed)
    rows = 5 * patients
    patient, visit = np.divmod(np.arange(rows), 5)
    male, smoker = (random.random((2, patients)) < 0.45)[:, patient]
    height = (random.normal(165, 7, patients)[patient] + 12 * male + random.normal(0, 0.5, rows)).round(1)
    weight = random.normal(25, 3, patients)[patient] * (height / 100) ** 2 + random.normal(0, 1, rows)
    systolic = random.normal(125, 14, rows)
    days = random.integers(0, 700, patients)[patient] + 90 * visit + random.integers(0, 20, rows)
    seen = pd.Timestamp("2021-01-01") + pd.to_timedelta(days, "D")
    return pd.DataFrame(
        {
            "record": [f"REC-{seed}{row:05}" for row in random.permutation(rows)],
            "patient": [f"PAT-{seed}{number:04}" for number in patient],
            "site": np.array(["North", "South", "East", "West", "Harbour", "Hill"])[patient % 6],
            "seen": seen,
            "left": seen + pd.to_timedelta(random.integers(1, 9, rows), "D"),
            "sex": np.where(male, "M", "F"),
            "pregnant": np.where(~male & (random.random(rows) < 0.3), "yes", "no"),
            "ward": random.choice(WARDS, rows),
            "smoker": np.where(smoker, "yes", "no"),
            "per_day": np.where(smoker, random.integers(3, 30, rows), np.nan),
            "fell": random.integers(2, size=rows),
            "height": height,
            "weight": weight.round(1),
            "systolic": systolic.round(),
            "diastolic": (0.6 * systolic + random.normal(0, 3, rows)).round(),
            "glucose": random.normal(100, 11, rows).round(),
            "note": [f"Zebedee wrote note {number} on this visit" for number in random.permutation(rows)],
        }
    )


def faulty_visits(patients=120, seed=0):
    frame = visits(patients, seed).astype({"glucose": object})
    men, others = frame.index[frame.sex == "M"], frame.index[frame.smoker == "no"]
    frame.loc[3, "glucose"] = ">1000"
    frame.loc[11, "ward"] = "Cardilogy"
    frame.loc[22, "sex"] = {"M": "F", "F": "M"}[frame.sex[22]]
    frame.loc[men[-7], "pregnant"] = "yes"
    frame.loc[others[-30], "per_day"] = 12
    frame.loc[47, "fell"] = 9
    frame.loc[52, "height"] = round(frame.height[52] / 10, 1)
    frame.loc[63, "weight"] = 999
    frame.loc[74, ["systolic", "diastolic"]] = 150, 62
    frame.loc[86, "left"] = frame.seen[86] - pd.Timedelta(days=40)
    frame.loc[frame.site == "Hill", "systolic"] = frame.systolic.round(-1)
    again = frame.loc[[97]].assign(record="REC-again", patient="PAT-again")
    return pd.concat([frame, again], ignore_index=True)
