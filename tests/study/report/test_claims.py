import pandas as pd
import pytest

from whyodd.study.report.claims import Grounds, judge_claims


def having(results, verdict):
    return set(results["claims"].query("verdict == @verdict").id)


def test_verdicts_by_hand(runs, combine):
    results = combine(runs)
    assert having(results, "fails") == {"sp_better_than_lof", "kernels_unfinished"}
    assert len(having(results, "holds")) == 16
    ours = results["claims"].set_index("id").ours
    # Where RBeam sits out, on two datasets, SiBeam ties for its three queries.
    assert (ours["sibeam_wins"], ours["rbeam_wins"]) == ("118 of 160", "42 of 140")


@pytest.mark.parametrize(
    ("table", "which", "column", "value", "failing"),
    [
        (
            "detection_runs",
            "detector == 'lof'",
            "auc",
            0.95,
            {
                "no_detector_always_best",
                "iforest_best_on_ten",
                "iforest_best_on_average",
                "lof_and_inne_comparable",
            },
        ),
        ("detection_runs", "detector == 'sp'", "auc", 0.66, {"sp_much_the_lowest"}),
        (
            "aspect_runs",
            "method == 'density_z'",
            "quality",
            -3,
            {"sibeam_best", "sibeam_wins", "rbeam_wins", "beam_wins", "z_scores_worst"},
        ),
        ("runtime", "method == 'sp'", "cpu_seconds", 4, {"sp_fastest"}),
        ("runtime", "method == 'inne'", "cpu_seconds", 11, {"iforest_like_inne"}),
        ("runtime", "method == 'sinne'", "cpu_seconds", 1000, {"rbeam_slow", "sinne_faster"}),
        ("runtime", "method == 'sgrid'", "cpu_seconds", 10, {"sgrid_hundredfold"}),
    ],
)
def test_other_results_make_claims_fail(runs, combine, table, which, column, value, failing):
    before = having(combine(runs), "fails")
    runs[table].loc[runs[table].eval(which), column] = value
    assert having(combine(runs), "fails") - before == failing


def test_speed_claims_give_their_numbers(runs, combine):
    ours = combine(runs)["claims"].set_index("id").ours
    assert ours["sp_fastest"] == "Sp 16 s, LOF 48 s, iForest 80 s, iNNE 96 s"
    assert ours["sgrid_hundredfold"] == "Beam 14400 s, sGBeam 32 s: 450.0 times"
    assert ours["kernels_unfinished"] == "4 of the 4 runs finish, the slowest in 900 s"


def test_a_lucky_first_seed_decides_no_claim(runs, combine):
    aspects = runs["aspect_runs"]
    aspects.loc[aspects.seed == 1, "quality"] = 5
    claim = combine(runs)["claims"].set_index("id").loc["sibeam_wins"]
    assert (claim.ours, claim.verdict) == ("59 of 160 (0 to 118)", "fails")


def test_other_datasets_and_methods_do_not_count(runs, combine):
    before = combine(runs)["claims"]
    for name, column, extra, best in [
        ("detection_runs", "detector", "ecod", {"auc": 1.0}),
        ("aspect_runs", "method", "ipath", {"quality": -9.0}),
    ]:
        table = runs[name]
        table = pd.concat([table, table[table[column] == table[column][0]].assign(**{column: extra}, **best)])
        runs[name] = pd.concat(
            [table, table.query("dataset == 'wbc'").assign(dataset="clinic")], ignore_index=True
        )
    assert combine(runs)["claims"].equals(before)


def test_a_subset_of_the_datasets_tests_nothing(runs, combine):
    results = combine({name: table.query("dataset != 'wbc'") for name, table in runs.items()})
    assert set(results["claims"].verdict) == {"not tested"}


def test_other_settings_leave_the_claims_they_touch_untested(runs, combine):
    holds = having(combine(runs, ["search"]), "holds")
    assert "iforest_best_on_average" in holds
    assert not {"sibeam_best", "sibeam_wins", "rbeam_slow"} & holds


def test_only_the_papers_own_unfinished_runs_may_be_missing(runs, combine, time_out):
    for method in ("density_rank", "density_z"):
        for dataset in ("annthyroid", "musk"):
            time_out(runs, method, dataset)
    assert "kernels_unfinished" in having(combine(runs), "not tested")  # stopped before the hour
    runs["runtime"].loc[runs["runtime"].status != "ok", "seconds"] = 3600
    assert {"kernels_unfinished", "rbeam_wins"} <= having(combine(runs), "holds")
    time_out(runs, "sinne", "pima")
    time_out(runs, "lof", "pima")
    assert {"rbeam_wins", "sibeam_best", "sp_much_the_lowest", "sp_fastest"} <= having(
        combine(runs), "not tested"
    )


@pytest.fixture
def coimbra(runs, combine):
    rules = [
        (2, "a", "Patient", 30, 29, "Resistin; BMI"),
        (4, "b", "Healthy", 26, 25, "Glucose; Insulin; HOMA; Resistin"),
        (4, "c", "Patient", 37, 36, "BMI; Glucose; Leptin; Resistin"),
    ]
    columns = ["max_conditions", "rule", "target_class", "covered", "support", "variables"]
    robust = {"Adiponectin": -3, "Insulin": -2, "Leptin": -2, "Resistin": 2, "Age": 1}
    scores = [(*rule[:2], *score) for rule in rules for score in robust.items()]
    scores = pd.DataFrame(scores, columns=[*columns[:2], "variable", "robust_z"]).assign(dataset="coimbra")
    return combine(runs) | {
        "subgroups": pd.DataFrame(rules, columns=columns).assign(dataset="coimbra", proven=True),
        "subgroup_scores": scores.assign(row=1, value=5),
        "subgroup_statistics": scores.assign(min=0, max=9),
        "coimbra": pd.DataFrame({"class": ["Patient"] * 64 + ["Healthy"] * 52}),
    }


def coimbra_verdicts(tables):
    return (
        judge_claims(Grounds(tables, coimbra_limits=[2, 4]))
        .query("section.str.startswith('Dom')")
        .set_index("id")
        .verdict
    )


@pytest.mark.parametrize(
    ("table", "line", "column", "value", "failing"),
    [
        ("subgroups", 0, "variables", "BMI; Age", ["figure_1_rule"]),
        ("subgroups", 2, "support", 10, ["figure_4_rule", "quarter_of_cases"]),
        ("subgroup_scores", 8, "robust_z", -2, ["figure_3_outlier"]),
        ("subgroup_scores", 0, "value", 10, ["within_ranges"]),
        ("coimbra", 0, "class", "Healthy", ["coimbra_cohort"]),
    ],
)
def test_coimbra_claims_follow_the_results(coimbra, table, line, column, value, failing):
    assert set(coimbra_verdicts(coimbra)) == {"holds"}
    coimbra[table].loc[line, column] = value
    verdicts = coimbra_verdicts(coimbra)
    assert list(verdicts.index[verdicts == "fails"]) == failing


def test_an_unfinished_search_tests_no_rule(coimbra):
    coimbra["subgroups"]["proven"] = False
    assert set(coimbra_verdicts(coimbra).drop("coimbra_cohort")) == {"not tested"}
