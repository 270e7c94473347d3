"""The public sets with known reasons, by name and by collection, and the downloads that each needs."""

import re
from collections.abc import Iterable, Sequence

from whyodd._base.errors import unknown
from whyodd.study.recovery.families import FAMILIES

XU_TRUTHS = ["copod", "hbos", "iforest"]  # the detectors from which Xu et al. derived them
TITLES = {"hics": "HiCS", "generated": "Generated", "xu": "Xu et al.", "own": "Your own"}


def public_sets(downloads: Iterable[str]) -> dict[str, list[str]]:
    sets: dict[str, list[str]] = {family: [] for family in FAMILIES}
    for file in downloads:
        if match := re.fullmatch(r"synth_multidim_(\w+)\.arff", file):
            sets[f"hics_{match[1]}"] = [file, file.replace(".arff", ".info")]
        elif match := re.fullmatch(r"xu/\d\d-(.+)\.csv", file):
            name = re.sub("_pca|-.*", "", match[1]).lower()
            sets[f"xu_{name}"] = [file, *(f"xu/{match[1]}_gt_{truth}.csv" for truth in XU_TRUTHS)]
    return sets


def collection_of(name: str) -> str:
    if name in FAMILIES:
        return "generated"
    return next((prefix for prefix in ("hics", "xu") if name.startswith(f"{prefix}_")), "own")


def chosen_sets(wanted: Sequence[str], sets: Iterable[str]) -> list[str]:
    """The sets that are named, singly or by their collection."""
    members = {name: [name] for name in sets}
    for name in list(members):
        members.setdefault(collection_of(name), []).append(name)
    for name in set(wanted) - members.keys():
        raise unknown("set in recovery.datasets", name, reversed(members))
    return list(dict.fromkeys(member for name in wanted for member in members[name]))
