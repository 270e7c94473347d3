"""The model of workflow/datasets.yaml: the public datasets and where their files come from."""

from pathlib import Path
from typing import Any

import yaml

from whyodd._base.errors import InputError, unknown
from whyodd.study.replication.config import Config, Section

DEMO = "breast_cancer"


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


class Source(Section):
    sha256: str
    urls: list[str]


class Registry(Section):
    datasets: dict[str, PublicDataset]
    files: dict[str, Source]

    def check(self, config: Config) -> None:
        """Refuse a config that names a dataset we do not have, or gives its own file a public one's name."""
        for name in [*config.datasets, *config.subgroups.studies]:
            if name not in {*self.datasets, *config.files}:
                raise unknown("dataset", name, [*self.datasets, *config.files])
        for name, file in config.files.items():
            if name in {*self.datasets, DEMO}:
                raise InputError(f"config.files: {name!r} is the name of a public dataset. Choose another.")
            if not file.path.is_file():
                raise InputError(f"config.files.{name}: there is no file {file.path}.")


def load_registry(path: str | Path) -> Registry:
    return Registry.model_validate(yaml.safe_load(Path(path).read_bytes()))
