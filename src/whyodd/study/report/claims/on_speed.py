"""What Samariya et al. say about speed, against the CPU time of our implementations."""

from functools import partial

import pandas as pd

from whyodd.study.report import paper
from whyodd.study.report.claims.verdicts import Claim, Grounds, Judgement, NotTested
from whyodd.study.report.exhibit import figures

HOUR = 3600
OURS = "in total CPU time, with our implementations, in which RBeam and Beam share one pass"


def _totals(grounds: Grounds, *names: str) -> pd.Series:
    return grounds.benchmark("runtime", "method", names).groupby("method").cpu_seconds.sum()[list(names)]


def _seconds(totals: pd.Series) -> str:
    return ", ".join(f"{paper.title(name)} {figures(total)} s" for name, total in totals.items())


def fastest(name: str, rivals: list[str], grounds: Grounds) -> Judgement:
    totals = _totals(grounds, name, *rivals)
    return _seconds(totals), totals[name] < totals[rivals].min()


def iforest_like_inne(grounds: Grounds) -> Judgement:
    totals = _totals(grounds, "iforest", "inne")
    factor = totals.max() / totals.min()
    return f"{_seconds(totals)}: a factor of {factor:.1f}", factor <= 2


def rbeam_slow(grounds: Grounds) -> Judgement:
    totals = _totals(grounds, "density_rank", "sgrid", "sinne")
    return _seconds(totals), totals["density_rank"] > totals.drop("density_rank").max()


def sgrid_hundredfold(grounds: Grounds) -> Judgement:
    totals = _totals(grounds, "density_z", "sgrid")
    factor = totals["density_z"] / totals["sgrid"]
    return f"{_seconds(totals)}: {factor:.1f} times", factor >= 100


def kernels_unfinished(grounds: Grounds) -> Judgement:
    runs = grounds.benchmark("runtime", "method", paper.KERNEL_METHODS, finished=False)
    runs = runs[runs.dataset.isin(paper.UNFINISHED_DATASETS)]
    in_time = runs.seconds < HOUR
    if (in_time & (runs.status != "ok")).any():
        raise NotTested("needs a time limit of an hour")
    slowest = f", the slowest in {figures(runs.seconds[in_time].max())} s" if in_time.any() else ""
    return f"{in_time.sum()} of the {len(runs)} runs finish{slowest}", not in_time.any()


CLAIMS = [
    Claim(
        "sp_fastest",
        "Sp is the fastest detector",
        "Sp is fastest",
        "Faster than LOF, iForest and iNNE in total CPU time.",
        partial(fastest, "sp", [name for name in paper.DETECTORS if name != "sp"]),
    ),
    Claim(
        "iforest_like_inne",
        "iForest and iNNE take similar time",
        "similar",
        "Their total CPU times are within a factor of 2.",
        iforest_like_inne,
    ),
    Claim("rbeam_slow", "RBeam is slow", "slow", f"Slower than sGBeam and SiBeam {OURS}.", rbeam_slow),
    Claim(
        "sinne_faster",
        "SiNNE is faster than kernel density",
        "faster",
        f"SiBeam is faster than RBeam and Beam {OURS}.",
        partial(fastest, "sinne", paper.KERNEL_METHODS),
    ),
    Claim(
        "sgrid_hundredfold",
        "sGrid makes Beam two orders of magnitude faster (cited from sGrid's authors)",
        "100 times",
        f"sGBeam is at least 100 times as fast as Beam {OURS}.",
        sgrid_hundredfold,
    ),
    Claim(
        "kernels_unfinished",
        "RBeam and Beam cannot finish annthyroid or musk in an hour",
        "0 of the 4 runs finish",
        "None of the four runs finishes within an hour, with our implementations.",
        kernels_unfinished,
    ),
]
