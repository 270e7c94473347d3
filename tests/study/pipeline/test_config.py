import json

import pytest
import yaml
from runs import ROOT, snakemake

from whyodd import InputError
from whyodd.study.replication.config import Config, load_config
from whyodd.study.replication.prepare import public_dataset
from whyodd.study.replication.registry import load_registry

DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_bytes())
REGISTRY = load_registry(ROOT / "workflow/datasets.yaml")


def test_the_schema_is_that_of_the_model():
    schema = json.loads((ROOT / "workflow/schemas/config.json").read_bytes())
    assert schema == Config.model_json_schema(), "run `make schema`"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sed": 1}, "Did you mean 'seed'"),
        ({"queries": {"detector": "lof", "cuont": 1}}, "config.queries: Unknown key 'cuont'"),
        ({"repeats": 0}, "config.repeats"),
        ({"datasets": ["pimma"]}, "Did you mean 'pima'"),
        ({"datasets": ["pima", "pima"]}, "listed twice"),
        ({"datasets": []}, "no dataset"),
        ({"methods": ["sine"]}, "config.methods.0"),
        ({"detectors": ["iforrest"]}, "Did you mean 'iforest'"),
        ({"settings": {"sinne": {"model": 5}}}, "Did you mean 'models'"),
        ({"settings": {"iforrest": {}}}, "Did you mean 'iforest'"),
        ({"files": {"pima": {"path": "a.csv"}}, "datasets": []}, "name of a public dataset"),
        ({"files": {"mine": {"path": "absent.csv"}}}, "no file absent.csv"),
    ],
)
def test_a_mistake_is_named(change, message):
    with pytest.raises(InputError, match=message):
        REGISTRY.check(load_config(DEFAULTS | change))


def test_numbers_given_as_text_are_numbers():
    assert load_config(DEFAULTS | {"settings": {"lof": {"n_neighbors": "5"}}}).settings["lof"] == {
        "n_neighbors": 5
    }


@pytest.mark.parametrize("arguments", [["pimma"], ["--config", "datasets=[pimma]"]])
def test_snakemake_names_a_mistyped_dataset(tmp_path, arguments):
    output = snakemake(tmp_path, "--cores", 1, *arguments, succeeds=False)
    assert "Did you mean 'pima'?" in output
    assert "Traceback" not in output


@pytest.mark.parametrize("name", REGISTRY.datasets)
def test_a_public_dataset_has_its_published_shape(name, mirror):
    public = REGISTRY.datasets[name]
    dataset = public_dataset(name, mirror / public.file, **public.layout)
    assert dataset.features.shape == (public.rows, public.features)
    assert dataset.features.columns.is_unique
    assert 0 < dataset.is_anomaly.sum() < public.rows
