"""Write patients.csv and new_patient.csv, invented tables for the tutorial, into the current folder."""

import numpy as np
import pandas as pd

random = np.random.default_rng(7)
count = 1000


def noise(spread: float) -> np.ndarray:
    return random.normal(0, spread, count)


male = random.random(count) < 0.5
age = random.integers(18, 91, count)
height = np.where(male, 177, 164) + noise(6.5)
bmi = 26 * np.exp(noise(0.14))
diabetic = random.random(count) < 0.05 + age / 400
hba1c = np.where(diabetic, 6.5 + np.abs(noise(1.1)), 5.3 + noise(0.3))
systolic = 105 + 0.4 * age + noise(12)

patients = pd.DataFrame(
    {
        "patient_id": [f"P{number}" for number in 10_000 + random.permutation(9000)[:count]],
        "visit_date": pd.Timestamp("2025-01-01") + pd.to_timedelta(random.integers(0, 365, count), unit="D"),
        "age": age,
        "sex": np.where(male, "M", "F"),
        "pregnant": np.where(~male & (age < 44) & (random.random(count) < 0.5), "yes", "no"),
        "diabetes": np.where(diabetic, "yes", "no"),
        "height_cm": height.round().astype(int),
        "weight_kg": (bmi * (height / 100) ** 2).round(1),
        "bmi": bmi.round(1),
        "systolic_mmHg": systolic.round().astype(int),
        "diastolic_mmHg": (0.5 * systolic + 15 + noise(4)).round().astype(int),
        "hba1c_pct": hba1c.round(1),
        "glucose_mg_dl": (28.7 * hba1c - 46.7 + noise(8)).round(),
        "potassium_mmol_l": (4.2 + noise(0.35)).round(1),
        "crp_mg_l": (3 * np.exp(noise(0.6))).round(1).astype(object),
    }
)
newcomer = patients.iloc[[5]].assign(patient_id="P20001", systolic_mmHg=150, diastolic_mmHg=64)

# The oddities that the tutorial finds.
patients.loc[41, "potassium_mmol_l"] = 7.4
patients.loc[230, ["diabetes", "hba1c_pct", "glucose_mg_dl"]] = "no", 5.2, 180
patients.loc[518, ["height_cm", "weight_kg", "bmi"]] = 180, 64.0, 30.5
patients.loc[777, "age"] = 999
patients.loc[777, "potassium_mmol_l"] = 1.9

# And the flaws of a real export.
patients.loc[[12, 604], "crp_mg_l"] = "<0.5"
patients.loc[3::40, "glucose_mg_dl"] = np.nan

patients.to_csv("patients.csv", index=False)
newcomer.to_csv("new_patient.csv", index=False)
