import shutil

import numpy as np
import pandas as pd
import pytest
import yaml
from runs import snakemake

SMALL = {
    "datasets": [],
    "files": {
        "clinic": {"path": "my clinic.csv", "label": "Diagnosis", "anomaly": "sick"},
        "claims": {"path": "claims.csv"},
    },
    "repeats": 2,
    "detectors": ["sp", "iforest"],
    "queries": {"count": 3},
    "methods": ["density_rank", "sinne", "density_z"],
}


def write_inputs(folder):
    generator = np.random.default_rng(0)
    clinic = pd.DataFrame(generator.normal(100, 10, (120, 3)).round(1), columns=["=pulse", "NA", "sodium"])
    clinic["ward"] = generator.choice(["north", "south", "east"], 120)
    clinic["Diagnosis"] = ["sick"] * 4 + ["well"] * 116
    clinic.loc[:3, "=pulse"] = [190, 200, 210, 220]
    clinic.loc[7, "sodium"] = np.nan
    clinic.to_csv(folder / "my clinic.csv", index=False)
    pd.DataFrame(generator.gamma(2, size=(60, 3)), columns=["a", "b", "c"]).to_csv(
        folder / "claims.csv", index=False
    )
    (folder / "small.yaml").write_text(yaml.safe_dump(SMALL, sort_keys=False))


@pytest.fixture(scope="session")
def small_run():
    """Arguments that build the tables of two small files of a user's."""
    return ["results/tables/wins.csv", "--configfile", "small.yaml"]


@pytest.fixture(scope="session")
def finished(tmp_path_factory, small_run):
    folder = tmp_path_factory.mktemp("finished") / "with a space"
    folder.mkdir()
    write_inputs(folder)
    snakemake(folder, *small_run, "--cores", 2)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    """A finished run that a test may change."""
    return shutil.copytree(finished, tmp_path / "a copy")


@pytest.fixture
def fresh(tmp_path):
    write_inputs(tmp_path)
    return tmp_path
