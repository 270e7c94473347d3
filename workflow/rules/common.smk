# The validated config, and what every stage needs to know about a dataset.

import os
import re
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import BadZipFile

from whyodd._base.errors import InputError, unknown
from whyodd.study.replication.config import load_config
from whyodd.study.replication.contenders import jobs_of, titles_of
from whyodd.study.replication.public_index import DEMO, load_registry
from whyodd.study.replication.resources import STREAMING_MB, Size, minutes_for, threads_for
from whyodd.study.replication.sources import modules

HOME = Path(workflow.basedir)
ENVIRONMENT = str(HOME / "workflow/envs/jobs.yaml")
DATASET = "{root}/datasets/{dataset}"


@contextmanager
def one_message():
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


with one_message():
    CONFIG = load_config(config)
    REGISTRY = load_registry(HOME / "workflow/datasets.yaml")
    REGISTRY.check(CONFIG)

RESULTS = CONFIG.results
DEMO_RESULTS = os.path.normpath(f"{RESULTS}/demo")
TITLES = titles_of(CONFIG.custom)
DETECTOR_JOBS = jobs_of(map(CONFIG.detector, CONFIG.detectors))
METHOD_JOBS = jobs_of(map(CONFIG.method, CONFIG.methods))
# Each dataset's raw results.
DETECTION_RUNS = ["detection.csv" if job == "detection" else f"detection_{job}.csv" for job in DETECTOR_JOBS]
ASPECT_RUNS = [f"aspects_{job}.csv" for job in METHOD_JOBS]


wildcard_constraints:
    root=f"{re.escape(DEMO_RESULTS)}|{re.escape(RESULTS)}",
    dataset=r"\w+",


def datasets_of(root):
    return [DEMO] if root == DEMO_RESULTS else [*CONFIG.datasets, *CONFIG.files]


def per_dataset(*names):
    """An input function for these files of every dataset under the job's root."""
    return lambda wildcards: [
        f"{wildcards.root}/datasets/{dataset}/{name}"
        for dataset in datasets_of(wildcards.root)
        for name in names
    ]


def origin_of(dataset):
    return "demo" if dataset == DEMO else "own" if dataset in CONFIG.files else "public"


def downloads_in(folder):
    return {Path(name).stem: f"downloads/{name}" for name in REGISTRY.files if name.startswith(f"{folder}/")}


def source_file(wildcards):
    if wildcards.dataset in CONFIG.files:
        return str(CONFIG.files[wildcards.dataset].path)
    if wildcards.dataset == DEMO:
        return []
    return f"downloads/{REGISTRY.datasets[wildcards.dataset].file}"


def reading_code(wildcards):
    """A user's file depends on the reader of its own format alone."""
    if wildcards.dataset not in CONFIG.files:
        return modules("whyodd.study.replication.prepare")
    from whyodd.reading import reader_of

    readers = []
    with suppress(InputError, BadZipFile):  # the job reports a bad archive, and spares the other datasets
        readers.append(reader_of(CONFIG.files[wildcards.dataset].path))
    return modules("whyodd.study.replication.own_files", *readers)


def layout_of(wildcards):
    """Which of the file's columns are what."""
    if wildcards.dataset in CONFIG.files:
        return CONFIG.files[wildcards.dataset].model_dump(exclude={"path", "truth"})
    if wildcards.dataset == DEMO:
        return {}
    return REGISTRY.datasets[wildcards.dataset].layout


def size_of(wildcards):
    if wildcards.dataset in CONFIG.files:
        return Size.guess(CONFIG.files[wildcards.dataset].path)
    if wildcards.dataset == DEMO:
        return Size(569, 30)
    public = REGISTRY.datasets[wildcards.dataset]
    return Size(public.rows, public.features)


def table_mb(wildcards):
    return size_of(wildcards).mem_mb()


def table_minutes(wildcards):
    """For a job whose time is linear in the cells."""
    size = size_of(wildcards)
    return minutes_for(2e-5 * size.rows * size.features)


def any_of(names):
    """A wildcard constraint, which matches nothing if there are no names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def code_of(contenders, *stage):
    """The source files that these detectors or methods, and the modules of their stage, depend on."""
    return [*modules(*stage), *(path for contender in contenders for path in contender.sources())]


def plain(contenders):
    return [vars(contender) for contender in contenders]


def job_methods(wildcards):
    return METHOD_JOBS[wildcards.scorer]


def search_seconds(wildcards, contenders):
    seconds = size_of(wildcards).search_seconds(contenders[0].scorer, *search_shape(contenders))
    return min(seconds, CONFIG.time_limit)


def search_shape(contenders):
    search = CONFIG.search.model_copy(update=contenders[0].search)
    return CONFIG.queries.count * len(contenders), search.width, search.max_size


def search_mb(wildcards, contenders):
    size = size_of(wildcards)
    return size.mem_mb(4e-4 * min(size.subspaces(*search_shape(contenders)), 4e6))


def final_outputs(root):
    return [
        *expand(rules.tables.output, root=root),
        *sweep_outputs(root),
        *subgroup_outputs(root),
        *report_outputs(root),
    ]


def dataset_outputs(dataset):
    names = [*DETECTION_RUNS, *ASPECT_RUNS, "extension_aspects.csv"]
    results = [f"{RESULTS}/datasets/{dataset}/{name}" for name in names]
    return [*results, *figure_outputs(dataset), *study_outputs(RESULTS, dataset)]


def partitions():
    """The Parquet files below check.partitions, without the hidden ones that their writers leave."""
    if CONFIG.check is None:
        sys.exit("Error: the target `check` needs `check: {model: FILE, partitions: FOLDER}` in the config.")
    if not CONFIG.check.model.is_file():
        sys.exit(f"Error: config.check: there is no model {CONFIG.check.model}. `whyodd fit` writes one.")
    files = [
        path.relative_to(CONFIG.check.partitions)
        for path in CONFIG.check.partitions.rglob("*.parquet")
        if path.is_file()
    ]
    found = sorted(str(path) for path in files if not any(part.startswith((".", "_")) for part in path.parts))
    return found or sys.exit(f"Error: config.check: there is no .parquet file in {CONFIG.check.partitions}.")


def partition_minutes(wildcards):
    size = Size.guess(CONFIG.check.partitions / wildcards.partition)
    return minutes_for(1e-6 * size.rows * size.features)


def refuse_target(wildcards):
    sys.exit(f"Error: {unknown('dataset or target', wildcards.target, target_names())}")
