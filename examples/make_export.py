"""Write the tutorial's invented exports into the current folder: june.csv, july.csv and new_visits.csv."""

import numpy as np
import pandas as pd

random = np.random.default_rng(3)
PATIENTS, VISITS = 320, 5
SITES = np.array(["Ashby", "Brook", "Castle", "Dale", "Elm", "Ferry", "Glen", "Heath"])

patient, visit = np.divmod(np.arange(PATIENTS * VISITS), VISITS)


def varying(between: float, within: float) -> np.ndarray:
    return random.normal(0, between, PATIENTS)[patient] + random.normal(0, within, len(patient))


male = (random.random(PATIENTS) < 0.5)[patient]
height = np.where(male, 177, 164) + varying(6.5, 0.4)
systolic = 132 + varying(12, 7)
days = random.integers(0, 270, PATIENTS)[patient] + 91 * visit + random.integers(0, 12, len(patient))
visits = pd.DataFrame(
    {
        "patient_id": 1001 + random.permutation(3 * PATIENTS)[patient],
        "site": random.choice(SITES, PATIENTS)[patient],
        "visit_date": pd.Timestamp("2024-03-01") + pd.to_timedelta(days, unit="D"),
        "sex": np.where(male, "M", "F"),
        "treatment": random.choice(["diet", "metformin", "insulin"], PATIENTS)[patient],
        "height_cm": height.round(1),
        "weight_kg": (27 * np.exp(varying(0.13, 0.012)) * (height / 100) ** 2).round(1),
        "systolic": systolic.round().astype(int),
        "diastolic": (0.5 * systolic + 15 + varying(2, 3)).round().astype(int),
        "glucose": (125 + varying(14, 9)).round(),
    }
)
visits["patient_id"] = "P" + visits.patient_id.astype(str)
visits = visits.sort_values("visit_date", kind="stable", ignore_index=True)

# The faults that the tutorial finds.
visits.loc[visits.site == "Ferry", "glucose"] /= 18
slipped = [130, 415, 702, 988, 1140]
visits.loc[slipped, "height_cm"] /= 10
visits.loc[851, "weight_kg"] += 21
misspelt = visits.index[visits.treatment == "metformin"][[100, 300]]
visits.loc[misspelt, "treatment"] = "metfromin"
visits.loc[604, "sex"] = {"M": "F", "F": "M"}[visits.sex[604]]

june = visits[visits.visit_date < "2025-07-01"]
june.round({"height_cm": 2, "glucose": 1}).to_csv("june.csv", index=False, float_format="%g")

# A month later, most is corrected, and there are more visits, with a new fault. The order is another.
visits.loc[slipped[:-1], "height_cm"] *= 10
visits.loc[misspelt, "treatment"] = "metformin"
visits.loc[604, "sex"] = {"M": "F", "F": "M"}[visits.sex[604]]
visits.loc[len(june) + 20, "systolic"] = 999
july = visits[visits.visit_date < "2025-08-01"].sort_values(["patient_id", "visit_date"])
july.round({"height_cm": 2, "glucose": 1}).to_csv("july.csv", index=False, float_format="%g")

# The next month's visits alone, from an export that gives the weights in pounds.
august = visits[visits.visit_date.between("2025-08-01", "2025-08-31")]
august = august.assign(weight_kg=august.weight_kg * 2.2046)
august.round({"weight_kg": 1, "glucose": 1}).to_csv("new_visits.csv", index=False, float_format="%g")
