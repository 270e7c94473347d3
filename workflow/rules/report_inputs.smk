# What the report's rules ask for, which depends on the run's datasets and studies.

from types import SimpleNamespace

from whyodd.aspects import published
from whyodd.study.replication.config import SUBGROUPS


def figure(name, caption, category):
    """A figure's two files. Snakemake's own report shows the first."""
    png = report(f"{{root}}/figures/{name}.png", caption=f"../report/{caption}.rst", category=category)
    return [png, f"{{root}}/figures/{name}.pdf"]


def report_outputs(root):
    """What the page needs is listed too, so that a deleted figure is drawn again."""
    names = [name for dataset in datasets_of(root) for name in figure_names(dataset)]
    combined = expand([*rules.plot_overview.output, *rules.report_page.output], root=root)
    return [*combined, *figure_files(root, names)]


def figure_outputs(dataset):
    return figure_files(RESULTS, figure_names(dataset))


def figure_names(dataset):
    return [f"aspects_{dataset}", *["patient_a"] * (dataset == "pima")]


def figure_files(root, names):
    return [f"{root}/figures/{name}.{form}" for name in names for form in ["png", "pdf"]]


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


def coimbra_limits(wildcards):
    return [limit for name, limit in studies_of(wildcards.root) if name == "coimbra"]


def coimbra_data(wildcards):
    return [f"{wildcards.root}/datasets/coimbra/data.parquet"] if coimbra_limits(wildcards) else []


def changed_settings():
    """The groups of settings in which this run differs from the papers."""
    sections = {"queries": published.QUERIES, "search": published.SEARCH, "subgroups": SUBGROUPS}
    dumped = CONFIG.model_dump()
    ours = CONFIG.settings | {name: {key: dumped[name][key] for key in sections[name]} for name in sections}
    return [name for name, papers in (published.SETTINGS | sections).items() if ours[name] != papers]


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


def report_supplements(wildcards):
    """The sweep, which is part of the run that asks for it, and the separate targets. The demo has none of those."""
    sweep = {
        "name": "sweep",
        "heading": "Sensitivity",
        "about": "One setting varies at a time. sweep/sweep.csv has the numbers.",
        "captions": {f"{wildcards.root}/sweep/sweep.png": "The result at each value of the sweep."},
        "state": "current",
    }
    return [sweep] * bool(sweep_outputs(wildcards.root)) + (
        supplements() if wildcards.root == RESULTS else []
    )


def stamp_times(wildcards):
    """The page is rebuilt after a separate target has run. As inputs, its files would make the page run it."""
    return [os.stat(path).st_mtime_ns for path in existing_stamps(wildcards) if wildcards.root == RESULTS]
