"""Experiment 2 of Samariya et al.: which method finds the best subspaces."""

from functools import partial

import pandas as pd

from whyodd._base.words import counted
from whyodd.study.replication.tables import wins_table
from whyodd.study.report import paper
from whyodd.study.report.claims.verdicts import Claim, Grounds, Judgement, require_finished
from whyodd.study.report.stored import wide
from whyodd.study.report.wins import mean_and_range, wins_by_seed

WINS = {"sinne": (116, 160), "sgrid": (23, 160), "density_rank": (40, 140), "density_z": (6, 140)}
POINTS = 10  # of a share of the queries


def _as_in_paper(grounds: Grounds, name: str = "aspects") -> pd.DataFrame:
    """The aspects without the runs that the paper could not finish, so that its counts and ours compare."""
    aspects = grounds.benchmark(name, "method", paper.BEAMS, finished=False)
    sat_out = aspects.method.isin(paper.KERNEL_METHODS) & aspects.dataset.isin(paper.UNFINISHED_DATASETS)
    return require_finished(aspects[~sat_out])


def _by_seed(grounds: Grounds) -> pd.DataFrame:
    return wins_by_seed(_as_in_paper(grounds, "aspect_runs")).eval("share = wins / queries")


def wins_as_in_paper(method: str, grounds: Grounds) -> Judgement:
    own = _by_seed(grounds).query("method == @method")
    gap = own.share.mean() - WINS[method][0] / WINS[method][1]
    return mean_and_range(own.wins, own.queries.max()), abs(gap) <= POINTS / 100


def ahead_of_the_rest(leaders: list[str], grounds: Grounds) -> Judgement:
    """Whether each of `leaders` wins a greater share than each other method, on average over the seeds."""
    shares = wide(_by_seed(grounds), "seed", "method", "share")
    ahead = shares[leaders].min(axis=1) > shares.drop(columns=leaders).max(axis=1)
    means = shares.mean().sort_values(ascending=False, kind="stable")
    ranked = ", ".join(f"{paper.title(name)} {share:.1%}" for name, share in means.items())
    ours = f"{ranked}; true at {ahead.sum()} of {counted(len(ahead), 'seed')}"
    return ours, means[leaders].min() > means.drop(leaders).max()


def best_by_eye(grounds: Grounds) -> Judgement:
    shown = _as_in_paper(grounds).groupby(["dataset", "method"]).head(paper.SHOWN_QUERIES)
    wins = wins_table(shown).set_index("method").loc[list(WINS)]
    counts = ", ".join(
        f"{paper.title(line.Index)} {line.wins} of {line.queries}" for line in wins.itertuples()
    )
    return f"by quality instead: {counts}", None


def patient_a(grounds: Grounds) -> Judgement:
    ranks = grounds.table("patient_a", "pima").set_index("subspace")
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
        "Its share of wins is the highest, on average over the seeds.",
        partial(ahead_of_the_rest, ["sinne"]),
    ),
    *(
        Claim(
            f"{paper.title(method).lower()}_wins",
            f"{paper.title(method)} wins {wins} queries",
            f"{wins} of {queries}",
            f"Our mean share over the seeds is within {POINTS} percentage points. "
            "As in the paper, RBeam and Beam sit out annthyroid and musk.",
            partial(wins_as_in_paper, method),
        )
        for method, (wins, queries) in WINS.items()
    ),
    Claim(
        "z_scores_worst",
        "The Z-score methods, Beam and sGBeam, are worst, behind RBeam",
        "RBeam 29%, sGBeam 14%, Beam 4%",
        "Both have a lower share of wins than RBeam and SiBeam, on average over the seeds.",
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
