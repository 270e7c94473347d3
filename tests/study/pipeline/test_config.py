import json
import re

import pytest
import yaml
from runs import ROOT, snakemake

from whyodd import InputError
from whyodd.aspects.published import QUERIES, SEARCH, SETTINGS
from whyodd.study.replication.config import SUBGROUPS, Config, load_config
from whyodd.study.replication.prepare import public_dataset
from whyodd.study.replication.public_index import load_registry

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
        ({"methods": ["sine"]}, "Did you mean 'sinne'"),
        ({"results": "./"}, "config.results: name a folder of its own"),
        ({"custom": {"a": {"scorer": "absent.py:f"}}}, "no file absent.py"),
        ({"custom": {"a": {"scorer": "absent.scores:f"}}}, "no module absent.scores"),
        ({"custom": {"a": {"explainer": "widest"}}}, "file.py:name"),
        ({"custom": {"a": {"power": 3}}}, "exactly one of"),
        ({"custom": {"sinne": {"scorer": "sgrid"}}}, "Choose another"),
        ({"custom": {"a": {"scorer": "sinne", "width": 0}}}, "a.width"),
        ({"custom": {"a": {"detector": "lof"}}, "methods": ["a"]}, "belongs in `detectors`"),
        ({"custom": {"a": {"scorer": "sinne"}}, "detectors": ["a"]}, "belongs in `methods`"),
        ({"sweep": {"sinne": {"samples": [2]}}}, "Did you mean 'sample_size'"),
        ({"sweep": {"sine": {"models": [2]}}}, "Did you mean 'sinne'"),
        ({"sweep": {"search": {"widht": [2]}}}, "Did you mean 'width'"),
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
    given = {"n_neighbors": "5", "p": "1e-3", "metric": "a: b"}
    settings = load_config(DEFAULTS | {"settings": {"lof": given}}).settings
    assert settings["lof"] == {"n_neighbors": 5, "p": 0.001, "metric": "a: b"}


def test_a_variant_starts_from_the_runs_settings():
    custom = {"mine": {"scorer": "sinne", "sample_size": 32, "width": 5}}
    mine = load_config(DEFAULTS | {"custom": custom, "settings": {"sinne": {"models": 7}}}).method("mine")
    assert mine.settings == {"models": 7, "sample_size": 32}
    assert mine.search == {"width": 5, "max_size": 3, "trivial_share": 0}


def test_the_docs_list_the_papers_settings_as_they_are():
    block = re.search(r"```yaml\n(# The papers'.*?)```", (ROOT / "docs/pipeline.md").read_text(), re.DOTALL)
    listed = yaml.safe_load(block[1])
    assert listed == {"queries": QUERIES, "search": SEARCH, "settings": SETTINGS, "subgroups": SUBGROUPS}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (("file: pima.mat", "file: pima.met"), "'pima.met' of pima has no entry"),
        (("    rows: 768\n", ""), "datasets.pima.rows: Field required"),
        (("files:", "files: ["), "not valid YAML"),
    ],
)
def test_a_mistake_in_the_registry_is_named(tmp_path, mistake, message):
    (tmp_path / "datasets.yaml").write_text((ROOT / "workflow/datasets.yaml").read_text().replace(*mistake))
    with pytest.raises(InputError, match=message):
        load_registry(tmp_path / "datasets.yaml")


def test_a_wrong_column_in_the_registry_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("age,class\n1,0\n2,1\n")
    with pytest.raises(InputError, match="Did you mean 'class'"):
        public_dataset("a", tmp_path / "a.csv", **REGISTRY.datasets["pima"].layout | {"label": "clas"})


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
