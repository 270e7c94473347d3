# The studies that the config asks for, and their files.

from math import comb

STUDY = "{root}/datasets/{dataset}/subgroups_{limit}"
STUDY_FIGURE = "{root}/figures/subgroups_{dataset}_{limit}"


def studies_of(root):
    """Each dataset with each of its limits on the conditions of a rule."""
    studies = {DEMO: [2]} if root == DEMO_RESULTS else CONFIG.subgroups.studies
    return [(dataset, limit) for dataset, limits in studies.items() for limit in sorted(set(limits))]


def per_study(name):
    return lambda wildcards: [
        f"{STUDY}/{name}".format(root=wildcards.root, dataset=dataset, limit=limit)
        for dataset, limit in studies_of(wildcards.root)
    ]


def studied_data(wildcards):
    return [
        f"{wildcards.root}/datasets/{dataset}/data.parquet" for dataset in dict(studies_of(wildcards.root))
    ]


def study_outputs(root, dataset):
    limits = [limit for name, limit in studies_of(root) if name == dataset]
    return expand(rules.describe_subgroups.output, root=root, dataset=dataset, limit=limits)


def subgroup_outputs(root):
    datasets = dict(studies_of(root))
    for name in datasets:
        if name in CONFIG.files and CONFIG.files[name].label is None:
            sys.exit(f"Error: config.subgroups.studies: {name!r} needs a `label` in config.files.")
    tables = expand(rules.subgroup_tables.output, root=root) if datasets else []
    return [*tables, *(path for dataset in datasets for path in study_outputs(root, dataset))]


def mining_seconds(wildcards):
    size = size_of(wildcards)
    shapes = comb(size.features, min(int(wildcards.limit), size.features // 2)) * 2 ** int(wildcards.limit)
    return min(1e-7 * size.rows * shapes, CONFIG.subgroups.time_budget)
