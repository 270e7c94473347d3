import numpy as np
import pandas as pd

from whyodd import find_subgroups
from whyodd.study.replication import sad_tables

FEATURES = pd.DataFrame({"x": np.arange(31.0), "ward": pd.Categorical(["p", "q"] * 15 + ["p"])})
CLASSES = pd.Series(["b"] * 5 + ["a"] * 10 + ["b"] + ["a"] * 10 + ["b"] * 5)


def stored_subgroups(tmp_path, limit):
    find_subgroups(FEATURES, CLASSES, limit, both_bounds=True).to_parquet(tmp_path / "rules.parquet")
    return sad_tables.featured_subgroups(pd.read_parquet(tmp_path / "rules.parquet"), FEATURES, CLASSES)


def test_stored_rules_become_tables_even_if_one_study_found_nothing(tmp_path):
    found = [stored_subgroups(tmp_path, limit) for limit in (1, 2)]
    scores = sad_tables.stack_studies(map(sad_tables.scores_table, found), [("clinic", 1), ("clinic", 2)])
    columns = ["dataset", "max_conditions", "row", "variable", "value", "category", "z"]
    assert scores[columns].to_csv(index=False).split()[1:] == [
        "clinic,2,15,x,15.0,,0.0",
        "clinic,2,15,ward,,q,",
    ]
    assert sad_tables.statistics_table(found[1])["mad"][0] == 5.5


def test_a_listing_says_when_time_ran_out(tmp_path):
    subgroups = stored_subgroups(tmp_path, 2)
    proven, unproven = (
        "\n".join(sad_tables.study_listing(subgroups, "clinic", 2, flag)) for flag in (True, False)
    )
    assert "20 of the 21 rows covered are a" in proven
    assert "not proven best" in unproven
    assert "not proven best" not in proven
