# The papers' tables and figures, the verdicts on their claims, and the report.

from whyodd.study.replication.sources import PACKAGE

PAPER_TABLES = ["table1", "table2", "tables3to6"]
PUBLISHED = HOME / "workflow/published_auc.csv"
# A mirror cannot change a result, and its address may be private.
SHOWN_CONFIG = CONFIG.model_dump(mode="json", exclude={"mirrors"})


report: "../report/workflow.rst"


include: "report_inputs.smk"


rule robustness:
    input:
        tables=[rules.tables.output.detection, rules.tables.output.aspects],
        data=per_dataset("data.parquet"),
        detection_runs=per_dataset(*DETECTION_RUNS),
        aspect_runs=per_dataset(*ASPECT_RUNS),
        code=modules("whyodd.study.report.detector_order", "whyodd.study.report.wins"),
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
        code=modules("whyodd.study.report.patient", "whyodd.aspects.scorers.density"),
    output:
        "{root}/datasets/pima/patient_a.csv",
    log:
        "{root}/logs/pima/patient_ranks.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/patient_ranks.py"


rule judge_claims:
    input:
        tables=rules.tables.output,
        studies=study_tables,
        patient=with_pima("{root}/datasets/pima/patient_a.csv"),
        published=PUBLISHED,
        detection_runs=per_dataset(*DETECTION_RUNS),
        aspect_runs=per_dataset(*ASPECT_RUNS),
        coimbra=coimbra_data,
        code=modules("whyodd.study.report.claims"),
    output:
        report("{root}/tables/claims.csv", caption="../report/claims.rst", category="Findings"),
    log:
        "{root}/logs/judge_claims.log",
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
        code=modules("whyodd.study.report.paper_tables"),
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
        code=modules("whyodd.study.report.figures.subspaces", "whyodd.study.replication.tables"),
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
        code=modules("whyodd.study.report.figures.subspaces"),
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
        code=modules("whyodd.study.report.figures.solidity", "whyodd.study.report.figures.flowchart"),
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
        tables=[*rules.tables.output, *rules.robustness.output, *rules.judge_claims.output, PUBLISHED],
        studies=study_tables,
        overview=rules.plot_overview.output,
        patient=with_pima("{root}/figures/patient_a.png"),
        aspects=lambda wildcards: expand(
            rules.plot_aspects.output, root=wildcards.root, dataset=datasets_of(wildcards.root)
        ),
        subgroups=study_files(".png"),
        listings=study_files(".txt"),
        sources=lambda wildcards: [path for path, _ in sources_of(wildcards).values()],
        code=modules("whyodd.study.report.page", "whyodd.study.report.provenance"),
        templates=[
            PACKAGE / f"render/templates/{name}.html"
            for name in ["base", "replication", "replication_parts"]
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
