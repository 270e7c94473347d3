# The papers' tables and figures, the verdicts on their claims, and the report.

from whyodd.study.replication.sources import PACKAGE

PAPER_TABLES = ["table1", "table2", "tables3to6", "variables", "rules"]
SUMMARY_TABLES = ["claims", "detectors", "published", "wins", "equal_size", "baselines", "speed"]
PUBLISHED = HOME / "workflow/published_auc.csv"
# A mirror cannot change a result, and its address may be private.
SHOWN_CONFIG = CONFIG.model_dump(mode="json", exclude={"mirrors"})


report: "../report/workflow.rst"


include: "report_inputs.smk"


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


rule judge:
    input:
        tables=rules.tables.output,
        studies=study_tables,
        patient=with_pima("{root}/datasets/pima/patient_a.csv"),
        data=per_dataset("data.parquet"),
        detection_runs=per_dataset(*DETECTION_RUNS),
        aspect_runs=per_dataset(*ASPECT_RUNS),
        coimbra=coimbra_data,
        code=modules("whyodd.study.report.claims"),
    output:
        detector_ranks="{root}/tables/detector_ranks.csv",
        friedman="{root}/tables/friedman.csv",
        wins_by_seed="{root}/tables/wins_by_seed.csv",
        equal_size="{root}/tables/equal_size.csv",
        head_to_head="{root}/tables/head_to_head.csv",
        baselines="{root}/tables/baselines.csv",
        claims=report("{root}/tables/claims.csv", caption="../report/claims.rst", category="Findings"),
    log:
        "{root}/logs/judge.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        methods=CONFIG.methods,
        max_size=CONFIG.search.max_size,
        seed=CONFIG.seed,
        changed=changed_settings(),
        coimbra_limits=coimbra_limits,
    script:
        "../../scripts/judge.py"


rule plot_aspects:
    input:
        data=f"{DATASET}/data.parquet",
        runs=[f"{DATASET}/{name}" for name in ASPECT_RUNS],
        code=modules("whyodd.study.report.figures.subspaces", "whyodd.study.replication.tables"),
    output:
        figure("aspects_{dataset}", "aspects", "Subspaces"),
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
        figure("patient_a", "patient", "Subspaces"),
    log:
        "{root}/logs/pima/plot_patient.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/plot_patient.py"


rule plot_overview:
    input:
        tables=rules.judge.output,
        code=modules("whyodd.study.report.figures.solidity", "whyodd.study.report.figures.flowchart"),
    output:
        critical_difference=figure("critical_difference", "ranks", "Findings"),
        wins=figure("wins", "wins", "Findings"),
        equal_size=figure("equal_size", "equal_size", "Findings"),
        flowchart=figure("flowchart", "flowchart", "Findings"),
    log:
        "{root}/logs/plot_overview.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **CONFIG.model_dump(include={"detectors", "queries", "methods", "search"}),
        datasets=lambda wildcards: len(datasets_of(wildcards.root)),
    script:
        "../../scripts/plot_overview.py"


rule report_page:
    input:
        tables=[*rules.tables.output, *rules.judge.output, PUBLISHED],
        studies=study_tables,
        figures=[path for path in rules.plot_overview.output if path.endswith(".png")],
        patient=with_pima("{root}/figures/patient_a.png"),
        aspects=lambda wildcards: [
            f"{wildcards.root}/figures/aspects_{dataset}.png" for dataset in datasets_of(wildcards.root)
        ],
        subgroups=study_files(".png"),
        listings=study_files(".txt"),
        sweep=lambda wildcards: sweep_outputs(wildcards.root),
        sources=lambda wildcards: [path for path, _ in sources_of(wildcards).values()],
        code=modules(
            *(
                f"whyodd.study.report.{name}"
                for name in ["page", "provenance", "paper_tables", "summary_tables", "latex"]
            )
        ),
        templates=[
            PACKAGE / f"render/templates/{name}.html"
            for name in ["base", "replication", "replication_parts"]
        ],
    output:
        page=report("{root}/report.html", caption="../report/page.rst", category="Findings"),
        findings="{root}/findings.txt",
        exhibits=report(
            [
                f"{{root}}/paper/{name}.{form}"
                for name in PAPER_TABLES + SUMMARY_TABLES
                for form in ["csv", "md", "tex"]
            ],
            caption="../report/tables.rst",
            category="Tables",
        ),
    log:
        "{root}/logs/report_page.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=SHOWN_CONFIG,
        sources=sources_of,
        beside=report_supplements,
        stamped=stamp_times,
    script:
        "../../scripts/report_page.py"


# Records what a separate target's results were made with. See beside.smk.
rule stamp:
    input:
        lambda wildcards: list(BESIDE[wildcards.name]["captions"]),
    output:
        stamp_of("{name}"),
    log:
        f"{RESULTS}/logs/{{name}}/stamp.log",
    wildcard_constraints:
        name=r"\w+",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stamp=current_stamp,
    shell:
        "echo {params.stamp} > {output:q} 2> {log:q}"
