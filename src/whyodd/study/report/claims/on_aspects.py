"""Experiment 2 of Samariya et al.: which method finds the best subspaces."""

from functools import partial

import pandas as pd

from whyodd.study.replication.tables import wins_table
from whyodd.study.report import paper
from whyodd.study.report.claims.verdicts import Claim, Evidence, Finding, require_finished
from whyodd.study.report.stored import wide
from whyodd.study.report.wins import wins_by_seed

WINS = {"sinne": (116, 160), "sgrid": (23, 160), "density_rank": (40, 140), "density_z": (6, 140)}
POINTS = 10  # of a share of the queries
KERNEL_METHODS = ["density_rank", "density_z"]
UNFINISHED_IN_PAPER = ["annthyroid", "musk"]


def _as_in_paper(evidence: Evidence, name: str = "aspects") -> pd.DataFrame:
    """The aspects without the runs that the paper could not finish, so that its counts and ours compare."""
    aspects = evidence.benchmark(name, "method", paper.BEAMS, finished=False)
    sat_out = aspects.method.isin(KERNEL_METHODS) & aspects.dataset.isin(UNFINISHED_IN_PAPER)
    return require_finished(aspects[~sat_out])


def _wins(aspects: pd.DataFrame) -> pd.DataFrame:
    return wins_table(aspects).set_index("method")


def wins_as_in_paper(method: str, evidence: Evidence) -> Finding:
    wins, queries = _wins(_as_in_paper(evidence)).loc[method]
    return f"{wins} of {queries}", abs(wins / queries - WINS[method][0] / WINS[method][1]) <= POINTS / 100


def ahead_of_the_rest(leaders: list[str], evidence: Evidence) -> Finding:
    """Whether each of `leaders` wins a greater share than each other method, at the first seed."""
    shares = wide(
        wins_by_seed(_as_in_paper(evidence, "aspect_runs")).eval("share = wins / queries"),
        "seed",
        "method",
        "share",
    )
    ahead = shares[leaders].min(axis=1) > shares.drop(columns=leaders).max(axis=1)
    first = shares.iloc[0].sort_values(ascending=False, kind="stable")
    listed = ", ".join(f"{paper.title(name)} {share:.1%}" for name, share in first.items())
    return f"{listed}; true at {ahead.sum()} of {len(ahead)} seeds", ahead.iloc[0]


def best_by_eye(evidence: Evidence) -> Finding:
    shown = _as_in_paper(evidence).groupby(["dataset", "method"]).head(paper.SHOWN_QUERIES)
    wins = _wins(shown).loc[list(WINS)]
    counts = ", ".join(
        f"{paper.title(line.Index)} {line.wins} of {line.queries}" for line in wins.itertuples()
    )
    return f"by quality instead: {counts}", None


def patient_a(evidence: Evidence) -> Finding:
    ranks = evidence.table("patient_a", "pima").set_index("subspace")
    lower = (ranks.density_rank < ranks.density_rank["pregnancies; pedigree"]).sum()
    return (
        f"for row {ranks.row.iloc[0]}, the nearest fit, {lower} of the {len(ranks)} pairs give a lower density rank",
        None,
    )


CLAIMS = [
    Claim(
        "sibeam_best",
        "SiBeam finds the best subspace most often",
        "SiBeam is best",
        "Its share of wins is the highest, at the first seed.",
        partial(ahead_of_the_rest, ["sinne"]),
    ),
    *(
        Claim(
            f"{paper.title(method).lower()}_wins",
            f"{paper.title(method)} wins {wins} queries",
            f"{wins} of {queries}",
            f"Our share is within {POINTS} percentage points. "
            "As in the paper, RBeam and Beam sit out annthyroid and musk.",
            partial(wins_as_in_paper, method),
        )
        for method, (wins, queries) in WINS.items()
    ),
    Claim(
        "z_scores_worst",
        "The Z-score methods, Beam and sGBeam, are worst, behind RBeam",
        "RBeam 29%, sGBeam 14%, Beam 4%",
        "Both have a lower share of wins than RBeam and SiBeam, at the first seed.",
        partial(ahead_of_the_rest, ["sinne", "density_rank"]),
    ),
    Claim(
        "best_by_eye",
        "SiBeam's subspaces look best in the plots",
        "SiBeam 39 of 48, sGBeam 18 of 48, RBeam 29 of 42, Beam 11 of 42",
        "None: the paper judged by eye, and does not say which three queries it drew.",
        best_by_eye,
    ),
    Claim(
        "patient_a",
        "Patient A stands out most in her many pregnancies and low pedigree function",
        "that pair is her most outlying",
        "None: the paper names neither her row nor the score.",
        patient_a,
    ),
]
