"""The model of config.yaml. It rejects unknown keys, and workflow/schemas/config.json is made from it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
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
from whyodd.aspects.pyod_names import pyod_module

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
# `--config` hands over nested numbers as text.
Setting = Annotated[
    Any, BeforeValidator(lambda value: yaml.safe_load(value) if isinstance(value, str) else value)
]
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
    read: Reading = Reading()


class Queries(Section):
    detector: str
    count: PositiveInt


class Search(Section):
    width: PositiveInt
    max_size: PositiveInt
    trivial_share: float = Field(ge=0, lt=1)


class Ensemble(Section):
    models: PositiveInt | None = None
    sample_size: int | None = Field(None, ge=2)


class Subgroups(Section):
    studies: dict[Name, list[PositiveInt]]
    min_confidence: float = Field(gt=0, lt=1)
    min_support: PositiveInt
    both_bounds: bool
    distinct: PositiveInt
    time_budget: PositiveFloat


class Recovery(Section):
    methods: list[str]
    width: PositiveInt
    max_size: PositiveInt
    settings: Settings


class Config(Section):
    seed: NonNegativeInt
    repeats: PositiveInt
    time_limit: PositiveFloat
    mirrors: list[str]
    datasets: list[Name]
    files: dict[Name, OwnFile]
    detectors: list[Name] = Field(min_length=1)
    queries: Queries
    methods: list[Literal[tuple(METHODS)]] = Field(min_length=1)  # type: ignore[valid-type]
    search: Search
    settings: Settings
    subgroups: Subgroups
    recovery: Recovery

    @validator(mode="after")
    def _check_names(self) -> Self:
        if not self.datasets and not self.files:
            raise InputError("there is no dataset in `datasets` or `files`.")
        for name in [self.queries.detector, *self.detectors]:
            if name == "subspace":
                raise InputError(
                    "detectors are PyOD's; `subspace` always runs, into extension_detection.csv."
                )
            pyod_module(name)
        for names in (self.datasets + list(self.files), self.detectors, self.methods):
            if repeated := {name for name in names if names.count(name) > 1}:
                raise InputError(f"{min(repeated)!r} is listed twice.")
        for name in set(self.recovery.methods) - {"auto", *METHODS}:
            raise unknown("method", name, ["auto", *METHODS])
        configurable = [
            "lof",
            "iforest",
            "sp",
            "inne",
            "sinne",
            "ipath",
            self.queries.detector,
            *self.detectors,
        ]
        for name, settings in [*self.settings.items(), *self.recovery.settings.items()]:
            if name not in configurable:
                raise unknown("detector or method in settings", name, dict.fromkeys(configurable))
            if name in METHODS:
                Ensemble.model_validate(settings)
        return self

    @property
    def seeds(self) -> list[int]:
        return list(range(self.seed, self.seed + self.repeats))


def load_config(values: Mapping[str, Any]) -> Config:
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, ("config", *problem["loc"])))
        raise InputError(f"{place}: {problem['msg'].removeprefix('Value error, ')}") from None
