"""The model of config.yaml. It rejects unknown keys, and workflow/schemas/config.json is made from it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)
from pydantic import model_validator as validator

from whyodd._base.errors import InputError, unknown
from whyodd.aspects.methods import METHODS
from whyodd.aspects.published import QUERIES, SEARCH, SETTINGS
from whyodd.aspects.pyod_names import detector_names
from whyodd.study.replication.contenders import Contender, built_in, custom_contender

# Of Domínguez-Olmedo et al.
SUBGROUPS: dict[str, Any] = {"min_confidence": 0.95, "min_support": 1, "both_bounds": False, "distinct": 1}
RECOVERED = ["density_rank", "density_z", "sgrid", "sinne", "ipath", "auto"]


def _typed(value: Any) -> Any:
    """`--config` hands over nested numbers as text, and YAML takes 1e-3 for text."""
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[-+]?\d+\.?\d*[eE][-+]?\d+", value):
        return float(value)
    return yaml.safe_load(value) if re.fullmatch(r"[-+.\w]+", value) else value


def _folder(path: str) -> str:
    folder = os.path.normpath(Path(path).expanduser())
    if folder == "." or re.search("[{}]", folder):
        raise InputError("name a folder of its own, such as runs/first, without braces.")
    return folder


def _over_the_papers(given: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {name: SETTINGS.get(name, {}) | given.get(name, {}) for name in SETTINGS | given}


Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Setting = Annotated[Any, BeforeValidator(_typed)]
Settings = dict[str, dict[str, Setting]]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @validator(mode="before")
    @classmethod
    def _suggest_key(cls, given: Any) -> Any:
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return given


class Reading(Section):
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: NonNegativeInt | None = None


class OwnFile(Section):
    path: Path
    id: list[str] = []
    ignore: list[str] = []
    feature: list[str] = []
    categorical: list[str] = []
    label: str | None = None
    anomaly: str | bool | None = None
    truth: Path | None = None
    read: Reading = Reading()


class Queries(Section):
    detector: str = QUERIES["detector"]
    count: PositiveInt = QUERIES["count"]


class Search(Section):
    width: PositiveInt = SEARCH["width"]
    max_size: PositiveInt = SEARCH["max_size"]
    trivial_share: float = Field(SEARCH["trivial_share"], ge=0, lt=1)


class Subgroups(Section):
    studies: dict[Name, list[PositiveInt]]
    min_confidence: float = Field(SUBGROUPS["min_confidence"], gt=0, lt=1)
    min_support: PositiveInt = SUBGROUPS["min_support"]
    both_bounds: bool = SUBGROUPS["both_bounds"]
    distinct: PositiveInt = SUBGROUPS["distinct"]
    time_budget: PositiveFloat


class Recovery(Section):
    datasets: list[str] = ["hics", "generated"]
    methods: list[str] | None = Field(None, min_length=1)
    width: PositiveInt
    max_size: PositiveInt
    settings: Settings


class Partitioned(Section):
    model: Path
    partitions: Path


class Config(Section):
    results: Annotated[str, AfterValidator(_folder)] = "results"
    seed: NonNegativeInt
    repeats: PositiveInt
    time_limit: PositiveFloat
    mirrors: list[str]
    datasets: list[Name]
    files: dict[Name, OwnFile]
    custom: dict[Name, dict[str, Setting]] = {}
    detectors: list[Name] = Field(min_length=1)
    queries: Queries = Queries()
    methods: list[Name] = Field(min_length=1)
    search: Search = Search.model_validate({})
    settings: Annotated[Settings, AfterValidator(_over_the_papers)] = SETTINGS
    sweep: dict[Name, dict[str, Annotated[list[Setting], Field(min_length=1)]]] = {}
    subgroups: Subgroups
    recovery: Recovery
    check: Partitioned | None = None

    @validator(mode="after")
    def _check_names(self) -> Self:
        if not self.datasets and not self.files:
            raise InputError("there is no dataset in `datasets` or `files`.")
        custom = list(map(self._contender, self.custom))
        for names in (self.datasets + list(self.files), self.detectors, self.methods, self.recovered):
            if repeated := {name for name in names if names.count(name) > 1}:
                raise InputError(f"{min(repeated)!r} is listed twice.")
        configurable = [*SETTINGS, self.queries.detector, *self.detectors]
        for name in [*self.settings, *self.recovery.settings]:
            if name in self.custom:
                raise InputError(f"the settings of {name!r} belong beside it, under `custom`.")
            if name not in configurable:
                raise unknown("detector or method in settings", name, dict.fromkeys(configurable))
        for key, settings in self.sweep.items():
            if key not in (known := ["search", *METHODS, *self.custom, *detector_names()]):
                raise unknown("detector or method in sweep", key, known)
            if key == "search":
                validated(
                    Search, {setting: values[0] for setting, values in settings.items()}, "sweep.search"
                )
        contenders = [
            *map(self.detector, [self.queries.detector, *self.detectors]),
            *map(self.method, [*self.methods, *(name for name in self.settings if name in METHODS)]),
            *(self.recoverer(name) for name in self.recovered if name != "auto"),
            *custom,
            *(contender for contender, _, _ in self.swept()),
        ]
        for contender in contenders:
            contender.check()
            validated(Search, contender.search, contender.name)
        return self

    def _contender(self, name: str) -> Contender:
        search = self.search.model_dump()
        if name in self.custom:
            return custom_contender(name, self.custom[name], self.settings, search)
        return built_in(name, self.settings, search)

    def detector(self, name: str) -> Contender:
        if (contender := self._contender(name)).kind != "detector":
            raise InputError(f"{name!r} explains rows, so it belongs in `methods`.")
        return contender

    def method(self, name: str) -> Contender:
        if name not in {*METHODS, *self.custom}:
            raise unknown("method", name, [*METHODS, *self.custom])
        if (contender := self._contender(name)).kind == "detector":
            raise InputError(f"{name!r} is a detector, so it belongs in `detectors`.")
        return contender

    @property
    def recovered(self) -> list[str]:
        """The methods of the target `recovery`."""
        return self.recovery.methods or [*RECOVERED, *(name for name in self.methods if name in self.custom)]

    def recoverer(self, name: str) -> Contender:
        """A method as `recovery` runs it."""
        search = Search.model_validate(self.recovery.model_dump(include={"width", "max_size"}))
        return self.model_copy(update={"search": search, "settings": self.recovery.settings}).method(name)

    def swept(self) -> list[tuple[Contender, str, Any]]:
        """Each point of the sweep: who runs, and the setting and its value. `search` stands for every method."""
        searching = [name for name in self.methods if self.method(name).kind == "scorer"]
        return [
            (self._contender(name).changed({setting: value}), setting, value)
            for key, settings in self.sweep.items()
            for name in (searching if key == "search" else [key])
            for setting, values in settings.items()
            for value in values
        ]

    @property
    def seeds(self) -> list[int]:
        return list(range(self.seed, self.seed + self.repeats))


def load_config(values: Mapping[str, Any]) -> Config:
    return validated(Config, values, "config")


def validated(model: Any, values: Any, where: str) -> Any:
    """The first mistake, with its place, is the whole message."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, (where, *problem["loc"])))
        raise InputError(f"{place}: {problem['msg'].removeprefix('Value error, ')}") from None
