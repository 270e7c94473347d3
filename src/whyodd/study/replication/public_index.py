"""The model of workflow/datasets.yaml: the public datasets and where their files come from."""

import hashlib
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field

from whyodd._base.errors import InputError, unknown
from whyodd.study.replication.config import Config, Section, validated

DEMO = "breast_cancer"


def is_intact(content: bytes, sha256: str) -> bool:
    return hashlib.sha256(content).hexdigest() == sha256


class PublicDataset(Section):
    file: str
    credit: str
    rows: int
    features: int
    label: str = "y"
    anomaly: str = "1"
    classes: dict[str, str] = {}
    ignore: list[str] = []
    names: list[str] = []

    @property
    def layout(self) -> dict[str, Any]:
        """Which of the file's columns are what."""
        return self.model_dump(exclude={"file", "credit", "rows", "features"})


class PinnedFile(Section):
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    urls: list[str]


class Registry(Section):
    datasets: dict[str, PublicDataset]
    files: dict[str, PinnedFile]

    def check(self, config: Config) -> None:
        """Refuse a config that names a dataset we do not have, or gives its own file a public one's name."""
        for name in [*config.datasets, *config.subgroups.studies]:
            if name not in {*self.datasets, *config.files}:
                raise unknown("dataset", name, [*self.datasets, *config.files])
        for name, file in config.files.items():
            if name in {*self.datasets, DEMO}:
                raise InputError(f"config.files: {name!r} is the name of a public dataset. Choose another.")
            for path in filter(None, [file.path, file.truth]):
                if not path.is_file():
                    raise InputError(f"config.files.{name}: there is no file {path}.")

    def corrupt(self, folder: Path) -> list[str]:
        """The downloads that no longer have their checksum."""
        return [
            name
            for name, source in self.files.items()
            if (path := folder / name).is_file() and not is_intact(path.read_bytes(), source.sha256)
        ]


def load_registry(path: str | Path) -> Registry:
    where = Path(path).name
    try:
        content = yaml.load(Path(path).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise InputError(f"{where} is not valid YAML: {error}") from None
    registry = validated(Registry, content, where)
    for name, dataset in registry.datasets.items():
        if dataset.file not in registry.files:
            raise InputError(f"{where}: the file {dataset.file!r} of {name} has no entry under `files`.")
    return registry
