# What the report's rules ask for, which depends on the run's datasets and studies.

from types import SimpleNamespace

from whyodd.study.report.paper import SETTINGS as PAPER_SETTINGS


def report_outputs(root):
    return [f"{root}/report.html", *expand(rules.paper_tables.output, root=root)]


def figure_outputs(dataset):
    return [
        f"{RESULTS}/figures/aspects_{dataset}.png",
        *[f"{RESULTS}/figures/patient_a.png"] * (dataset == "pima"),
    ]


def with_pima(path):
    return lambda wildcards: (
        [path.format(root=wildcards.root)] if "pima" in datasets_of(wildcards.root) else []
    )


def study_tables(wildcards):
    return expand(rules.subgroup_tables.output, root=wildcards.root) if studies_of(wildcards.root) else []


def study_files(suffix):
    return lambda wildcards: [
        STUDY_FIGURE.format(root=wildcards.root, dataset=dataset, limit=limit) + suffix
        for dataset, limit in studies_of(wildcards.root)
    ]


def coimbra_data(wildcards):
    studied = "coimbra" in dict(studies_of(wildcards.root))
    return [f"{wildcards.root}/datasets/coimbra/data.parquet"] if studied else []


def claim_settings(wildcards):
    """This run's values for the settings that the papers fix."""
    sections = CONFIG.model_dump(include={"queries", "search"})
    subgroups = CONFIG.subgroups.model_dump(include=set(PAPER_SETTINGS["subgroups"]))
    studies = {"coimbra": [limit for name, limit in studies_of(wildcards.root) if name == "coimbra"]}
    return {**CONFIG.settings, **sections, "subgroups": subgroups, "studies": studies}


def sources_of(wildcards):
    """Each dataset's file and credit. The demo's data comes with scikit-learn."""
    names = dict.fromkeys([*datasets_of(wildcards.root), *dict(studies_of(wildcards.root))])
    return {
        name: (
            source_file(SimpleNamespace(dataset=name)),
            "your own file" if name in CONFIG.files else REGISTRY.datasets[name].credit,
        )
        for name in names
        if name != DEMO
    }


def rule_graph(wildcards):
    """The edges that `snakemake --rulegraph` gives for the report, found by following each job's inputs."""
    edges, seen = set(), set()

    def visit(path):
        maker = next((rule for rule in workflow.rules if rule.is_producer(path)), None)
        if maker is None:
            return None
        values = maker.get_wildcards(path)
        if (job := (maker.name, *sorted(values.items()))) not in seen:
            seen.add(job)
            needed = [path for path in maker.expand_input(values)[0] if not Path(path).is_absolute()]
            edges.update((parent, maker.name) for parent in map(visit, needed) if parent)
        return maker.name

    for path in report_outputs(wildcards.root):
        visit(path)
    return sorted(edges)
