# The papers' tables and figures, the verdicts on their claims, the report, and the committed snapshot.

from types import SimpleNamespace

from whyodd.replication.sources import PACKAGE
from whyodd.report.paper import SETTINGS as PAPER_SETTINGS

PAPER_TABLES = ["table1", "table2", "tables3to6"]
PUBLISHED = HOME / "workflow/published_auc.csv"
ASPECT_RUNS = [f"aspects_{scorer}.csv" for scorer in SCORERS]
# A mirror cannot change a result, and its address may be private.
SHOWN_CONFIG = CONFIG.model_dump(mode="json", exclude={"mirrors"})


report: "../report/workflow.rst"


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


rule robustness:
    input:
        tables=[rules.tables.output.detection, rules.tables.output.aspects],
        data=per_dataset("data.parquet"),
        detection_runs=per_dataset("detection.csv"),
        aspect_runs=per_dataset(*ASPECT_RUNS),
        code=modules("whyodd.report.ranking", "whyodd.report.wins"),
    output:
        detector_ranks="{root}/tables/detector_ranks.csv",
        friedman="{root}/tables/friedman.csv",
        wins_by_seed="{root}/tables/wins_by_seed.csv",
        head_to_head="{root}/tables/head_to_head.csv",
        baselines="{root}/tables/baselines.csv",
    log:
        "{root}/logs/robustness.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        max_size=CONFIG.search.max_size,
        seed=CONFIG.seed,
    script:
        "../../scripts/robustness.py"


rule patient_ranks:
    input:
        data="{root}/datasets/pima/data.parquet",
        code=modules("whyodd.report.patient", "whyodd.scorers.density"),
    output:
        "{root}/datasets/pima/patient_a.csv",
    log:
        "{root}/logs/pima/patient_ranks.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/patient_ranks.py"


rule claims:
    input:
        tables=rules.tables.output,
        studies=study_tables,
        patient=with_pima("{root}/datasets/pima/patient_a.csv"),
        published=PUBLISHED,
        detection_runs=per_dataset("detection.csv"),
        aspect_runs=per_dataset(*ASPECT_RUNS),
        coimbra=coimbra_data,
        code=modules("whyodd.report.claims"),
    output:
        report("{root}/tables/claims.csv", caption="../report/claims.rst", category="Findings"),
    log:
        "{root}/logs/claims.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=claim_settings,
    script:
        "../../scripts/claims.py"


rule paper_tables:
    input:
        tables=rules.tables.output,
        code=modules("whyodd.report.paper_tables"),
    output:
        report(
            [f"{{root}}/paper/{name}.{form}" for name in PAPER_TABLES for form in ["csv", "md", "tex"]],
            caption="../report/tables.rst",
            category="Tables",
        ),
    log:
        "{root}/logs/paper_tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/paper_tables.py"


rule plot_aspects:
    input:
        data=f"{DATASET}/data.parquet",
        runs=[f"{DATASET}/{name}" for name in ASPECT_RUNS],
        code=modules("whyodd.report.figures.subspaces", "whyodd.replication.tables"),
    output:
        report("{root}/figures/aspects_{dataset}.png", caption="../report/aspects.rst", category="Subspaces"),
    log:
        "{root}/logs/{dataset}/plot_aspects.log",
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    params:
        methods=CONFIG.methods,
    script:
        "../../scripts/plot_aspects.py"


rule plot_patient:
    input:
        data="{root}/datasets/pima/data.parquet",
        ranks=rules.patient_ranks.output[0],
        code=modules("whyodd.report.figures.subspaces"),
    output:
        report("{root}/figures/patient_a.png", caption="../report/patient.rst", category="Subspaces"),
    log:
        "{root}/logs/pima/plot_patient.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/plot_patient.py"


rule plot_overview:
    input:
        tables=rules.robustness.output,
        code=modules("whyodd.report.figures.solidity", "whyodd.report.figures.flowchart"),
    output:
        critical_difference=report(
            "{root}/figures/critical_difference.png", caption="../report/ranks.rst", category="Findings"
        ),
        wins=report("{root}/figures/wins.png", caption="../report/wins.rst", category="Findings"),
        flowchart="{root}/figures/flowchart.png",
    log:
        "{root}/logs/plot_overview.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        edges=rule_graph,
    script:
        "../../scripts/plot_overview.py"


rule report_page:
    input:
        tables=[*rules.tables.output, *rules.robustness.output, *rules.claims.output, PUBLISHED],
        studies=study_tables,
        overview=rules.plot_overview.output,
        patient=with_pima("{root}/figures/patient_a.png"),
        aspects=lambda wildcards: expand(
            rules.plot_aspects.output, root=wildcards.root, dataset=datasets_of(wildcards.root)
        ),
        subgroups=study_files(".png"),
        listings=study_files(".txt"),
        sources=lambda wildcards: [path for path, _ in sources_of(wildcards).values()],
        code=modules("whyodd.report.page", "whyodd.report.provenance"),
        templates=[
            PACKAGE / f"templates/{name}.html" for name in ["base", "replication", "replication_parts"]
        ],
    output:
        report("{root}/report.html", caption="../report/page.rst", category="Findings"),
    log:
        "{root}/logs/report_page.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=SHOWN_CONFIG,
        sources=sources_of,
    script:
        "../../scripts/report_page.py"


# None of these holds a dataset's values, as the subgroups' listings and scores do.
SNAPSHOT_TABLES = expand(
    [
        *(path for name, path in rules.tables.output.items() if name != "runtime"),
        *rules.robustness.output,
        *rules.claims.output,
        rules.subgroup_tables.output.rules,
    ],
    root=RESULTS,
)


# The snapshot is not declared as an output, since Snakemake deletes a job's outputs before it runs.
rule reference:
    input:
        tables=SNAPSHOT_TABLES,
        paper=expand("{root}/paper/{name}.md", root=RESULTS, name=PAPER_TABLES),
        figures=expand(
            "{root}/figures/{name}.png", root=RESULTS, name=["critical_difference", "wins", "aspects_pima"]
        ),
    log:
        f"{RESULTS}/logs/reference.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        folder=f"{RESULTS}/reference",
        config=SHOWN_CONFIG,
    script:
        "../../scripts/reference.py"


rule check_reference:
    input:
        tables=SNAPSHOT_TABLES,
    log:
        f"{RESULTS}/logs/check_reference.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        folder=str(HOME / RESULTS / "reference"),
    script:
        "../../scripts/check_reference.py"
