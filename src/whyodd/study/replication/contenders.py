"""A detector or method as a run knows it: a name, its code and its settings, all as plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from whyodd._base.errors import InputError
from whyodd.aspects.methods import METHODS, Method, method_of
from whyodd.aspects.outside_code import is_address, split_address
from whyodd.aspects.published import SEARCH, SETTINGS
from whyodd.aspects.pyod_names import OWN, pyod_module
from whyodd.study.replication.sources import modules, outside_modules

KINDS = ["detector", "scorer", "explainer"]
# These name a built-in contender, or the files of a built-in job.
TAKEN = {*METHODS, *SETTINGS, *OWN, "density", "auto", "subspace", "detection", "extension", "search"}


@dataclass(frozen=True)
class Contender:
    name: str
    kind: str
    code: str  # a built-in one's name, or the address of a user's code
    settings: dict[str, Any] = field(default_factory=dict)
    search: dict[str, Any] = field(default_factory=dict)  # for a scorer

    @property
    def scorer(self) -> str:
        return METHODS[self.code].scorer if self.code in METHODS else "outside"

    @property
    def may_repeat(self) -> bool:
        """Whether more seeds than the first can matter. A user's code is not loaded to find out."""
        return self.code not in METHODS or METHODS[self.code].repeated

    @property
    def job(self) -> str:
        """Built-in detectors share a job, and so do the built-in methods of one scorer."""
        if self.name != self.code:
            return self.name
        return "detection" if self.kind == "detector" else self.scorer

    def changed(self, given: Mapping[str, Any]) -> Self:
        search = {key: value for key, value in given.items() if self.kind == "scorer" and key in SEARCH}
        settings = {key: value for key, value in given.items() if key not in search}
        return replace(self, settings=self.settings | settings, search=self.search | search)

    def method(self) -> Method:
        return method_of(self.code, self.settings, self.name, self.kind)

    def sources(self) -> list[str]:
        """The files of its own code."""
        if is_address(self.code):
            return outside_modules(split_address(self.code)[0])
        if self.kind == "detector":
            return modules(OWN[self.code]) if self.code in OWN else []
        return modules(METHODS[self.code].module)

    def check(self) -> None:
        """Refuse what can be seen to be wrong without running anyone's code."""
        if is_address(self.code):
            self.sources()
        elif self.kind != "detector":
            self.method()
        elif self.code == "subspace":
            raise InputError("`subspace` always runs, into extension_detection.csv.")
        else:
            pyod_module(self.code)


def built_in(name: str, settings: Mapping[str, dict], search: Mapping[str, Any]) -> Contender:
    if name in METHODS:
        return Contender(name, "scorer", name, settings.get(name, {}), dict(search))
    return Contender(name, "detector", name, settings.get(name, {}))


def custom_contender(
    name: str, entry: Mapping[str, Any], settings: Mapping[str, dict], search: Mapping[str, Any]
) -> Contender:
    """An entry of the config's `custom`. A variant starts from the run's settings for the built-in one."""
    own = dict(entry)
    if name in TAKEN:
        raise InputError(f"custom.{name}: whyodd has a use for that name. Choose another.")
    if len(kinds := [kind for kind in KINDS if kind in own]) != 1:
        raise InputError(f"custom.{name}: give exactly one of `detector`, `scorer` and `explainer`.")
    kind, code = kinds[0], str(own.pop(kinds[0]))
    if is_address(code):
        return Contender(name, kind, code, search=dict(search) if kind == "scorer" else {}).changed(own)
    if code == name:
        raise InputError(f"custom.{name}: a variant needs a name of its own.")
    if kind == "explainer" or (kind == "scorer") != (code in METHODS):
        choices = f", or one of {', '.join(METHODS)}" if kind == "scorer" else ""
        raise InputError(f"custom.{name}: write {kind} as file.py:name or package.module:name{choices}.")
    return replace(built_in(code, settings, search), name=name).changed(own)


def jobs_of(contenders: Iterable[Contender]) -> dict[str, list[Contender]]:
    jobs: dict[str, list[Contender]] = {}
    for contender in contenders:
        jobs.setdefault(contender.job, []).append(contender)
    return jobs


def titles_of(custom: Iterable[str]) -> dict[str, str]:
    """The papers' titles of their methods. A user's own goes by its name."""
    return {name: method.title for name, method in METHODS.items()} | {name: name for name in custom}
