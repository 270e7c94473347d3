"""The papers' explanation methods: each is a scorer, one of its measures, and a search.

A scorer is a module of whyodd.aspects.scorers with `score(data, rows, subspaces, seed, **settings)`. It takes scaled
data and m requests, as `rows` (m,) and `subspaces` (m, size), and returns an array (measures, m).
Subspaces that are smaller than `size` start with `combinations.NONE`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from whyodd._base.errors import unknown


@dataclass(frozen=True)
class Method:
    title: str
    scorer: str
    measure: int = 0
    higher_is_outlying: bool = False
    quadratic: bool = False  # its time grows with the square of the rows
    search: str = "beam"
    repeated: bool = False  # random, and cheap enough for the pipeline to run at every seed

    @property
    def module(self) -> str:
        return f"whyodd.aspects.scorers.{self.scorer}"

    @property
    def score(self) -> Callable:
        return import_module(self.module).score


METHODS = {
    "density_rank": Method("RBeam", "density", quadratic=True),
    "density_z": Method("Beam", "density", measure=1, quadratic=True),
    "sgrid": Method("sGBeam", "sgrid", quadratic=True),
    "sinne": Method("SiBeam", "sinne", higher_is_outlying=True, repeated=True),
    "ipath": Method("iPath", "ipath"),
    "oaminer": Method("OAMiner", "density", quadratic=True, search="oaminer"),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise unknown("method", name, ["auto", *METHODS])
    return METHODS[name]
