"""What Samariya et al. say about speed. Our wording holds no seconds, so that it is the same in every run."""

from functools import partial

from whyodd.study.report import paper
from whyodd.study.report.claims.on_aspects import KERNEL_METHODS, UNFINISHED_IN_PAPER
from whyodd.study.report.claims.verdicts import Claim, Evidence, Finding, NotTested

HOUR = 3600
OURS = "in total CPU time, with our implementations"


def _totals(evidence: Evidence, *names: str) -> list[float]:
    totals = evidence.benchmark("runtime", "method", names).groupby("method").cpu_seconds.sum()
    return totals[list(names)].tolist()


def _answer(holds: bool, yes: str, no: str) -> Finding:
    return yes if holds else no, holds


def fastest(name: str, rivals: list[str], evidence: Evidence) -> Finding:
    own, *others = _totals(evidence, name, *rivals)
    return _answer(own < min(others), "faster than each", "not faster than each")


def iforest_like_inne(evidence: Evidence) -> Finding:
    totals = _totals(evidence, "iforest", "inne")
    return _answer(max(totals) <= 2 * min(totals), "within a factor of 2", "more than a factor of 2 apart")


def rbeam_slow(evidence: Evidence) -> Finding:
    own, *others = _totals(evidence, "density_rank", "sgrid", "sinne")
    return _answer(own > max(others), "slower than both", "not slower than both")


def sgrid_hundredfold(evidence: Evidence) -> Finding:
    kernel, grid = _totals(evidence, "density_z", "sgrid")
    return _answer(kernel >= 100 * grid, "at least 100 times", "less than 100 times")


def kernels_unfinished(evidence: Evidence) -> Finding:
    runs = evidence.benchmark("runtime", "method", KERNEL_METHODS, finished=False)
    runs = runs[runs.dataset.isin(UNFINISHED_IN_PAPER)]
    in_time = runs.seconds < HOUR
    if (in_time & (runs.status != "ok")).any():
        raise NotTested("needs a time limit of an hour")
    return f"{in_time.sum()} of the {len(runs)} runs finish", not in_time.any()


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
        partial(fastest, "sinne", KERNEL_METHODS),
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
