"""Explanation methods. Each of the papers' is a scorer, one of its measures, and a search.

A scorer is a module of whyodd.aspects.scorers with `score(data, rows, subspaces, seed, **settings)`. It takes scaled
data and m requests, as `rows` (m,) and `subspaces` (m, size), and returns an array (measures, m).
Subspaces that are smaller than `size` start with `combinations.NONE`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from numbers import Integral
from typing import Any

from whyodd._base.errors import InputError, unknown
from whyodd.aspects.outside_code import is_address, load, name_of
from whyodd.aspects.published import SETTINGS

# A sample of one row has no neighbour and no split.
LEAST = {"models": 1, "sample_size": 2}


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    scorer: str
    measure: int = 0
    higher_is_outlying: bool = False
    quadratic: bool = False  # its time grows with the square of the rows
    search: str | None = "beam"  # None for a user's explainer, which has its own
    repeated: bool = False  # random, and cheap enough for the pipeline to run at every seed
    settings: Mapping[str, Any] = field(default_factory=dict)
    plugin: Any = None  # a user's scorer or explainer

    @property
    def module(self) -> str:
        return f"whyodd.aspects.scorers.{self.scorer}"

    @property
    def score(self) -> Callable:
        return import_module(self.module).score

    @property
    def best_ranks(self) -> Callable | None:
        """A faster stand-in for the scorer's first measure, if it has one that is exact for the best alone."""
        return (
            None if self.plugin or self.measure else getattr(import_module(self.module), "best_ranks", None)
        )

    def scoring(self, matrix: Any, seed: int) -> Callable:
        """A function from `rows` and `subspaces` to the scorer's measures in this table."""
        if self.plugin:
            return self.plugin.on(matrix, seed)
        return lambda rows, subspaces: self.score(matrix, rows, subspaces, seed, **self.settings)


METHODS = {
    method.name: method
    for method in [
        Method("density_rank", "RBeam", "density", quadratic=True),
        Method("density_z", "Beam", "density", measure=1, quadratic=True),
        Method("sgrid", "sGBeam", "sgrid", quadratic=True),
        Method("sinne", "SiBeam", "sinne", higher_is_outlying=True, repeated=True),
        Method("ipath", "iPath", "ipath"),
        Method("oaminer", "OAMiner", "density", quadratic=True, search="oaminer"),
    ]
}


def method_of(
    method: Any, settings: Mapping[str, Any] | None = None, name: str | None = None, kind: str | None = None
) -> Method:
    """A method with its settings, from a built-in one's name or a user's code or its address.

    `name` is for a variant. `kind` says whether the code is a "scorer" or an "explainer", if that is known.
    """
    settings = dict(settings or {})
    if isinstance(method, Method):
        return method
    if not isinstance(method, str) or is_address(method):
        return _outside(load(method), settings, name or name_of(method), kind)
    if method not in METHODS:
        raise unknown("method", method, ["auto", *METHODS])
    defaults = SETTINGS.get(method, {})
    for key, value in settings.items():
        if key not in defaults:
            refusal = InputError(f"The method {method} has no settings, so it cannot take {key!r}.")
            raise unknown(f"setting of {method}", key, defaults) if defaults else refusal
        if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < LEAST[key]:
            raise InputError(f"{key} of {method} is a whole number of {LEAST[key]} or more, not {value!r}.")
    variant: dict[str, Any] = {"name": name, "title": name} if name not in (None, method) else {}
    return replace(METHODS[method], settings=defaults | settings, **variant)


def _outside(code: Any, settings: Mapping[str, Any], name: str, kind: str | None) -> Method:
    from whyodd.aspects.plugins import OutsideExplainer, OutsideScorer, is_scorer

    if not (callable(code) or hasattr(code, "score")):
        raise InputError(f"A method is a name such as 'sinne', a scorer or an explainer, not {code!r}.")
    scores = kind == "scorer" if kind else is_scorer(code)
    return Method(
        name,
        title=name,
        scorer=name,
        higher_is_outlying=getattr(code, "higher_is_outlying", True),
        search="beam" if scores else None,
        repeated=getattr(code, "repeated", False),
        plugin=(OutsideScorer if scores else OutsideExplainer)(name, code, settings),
    )
