"""Stand in for the sites: answer two of the queries in queries_june.csv, and save it with semicolons."""

import pandas as pd

ANSWERS = {"weight_kg": "Correct: weighed with a plaster cast.", "glucose": "Our meters give mmol/L."}

queries = pd.read_csv("queries_june.csv", dtype=str)
queries.assign(answer=queries.field.map(ANSWERS)).to_csv("queries_june.csv", sep=";", index=False)
