# The detector `ensemble` against iForest, beside the replication. See docs/detectors.md.

ENSEMBLE = f"{RESULTS}/ensemble"
COLLECTIONS = {
    "adbench": list(downloads_in("adbench").values()),
    "replication": expand(rules.prepare.output[0], root=RESULTS, dataset=CONFIG.datasets),
}


rule ensemble:
    input:
        beside(
            "ensemble",
            "The detector ensemble",
            "It is not from either paper. It was developed on the ADBench sets alone, so expect less on others.",
            {
                f"{ENSEMBLE}/summary.csv": "Means over seeds and then datasets. Ahead counts the datasets on "
                "which ensemble has the higher AUC.",
                f"{ENSEMBLE}/ensemble.png": "AUC by dataset.",
                f"{ENSEMBLE}/by_dataset.csv": "Means over seeds.",
            },
        ),


rule ensemble_run:
    input:
        datasets=lambda wildcards: COLLECTIONS[wildcards.collection],
        code=modules("whyodd.study.ensemble.contest", "whyodd.aspects.ensemble"),
    output:
        f"{ENSEMBLE}/raw/{{collection}}.csv",
    log:
        f"{RESULTS}/logs/ensemble/{{collection}}.log",
    wildcard_constraints:
        collection="|".join(COLLECTIONS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(6 * len(CONFIG.seeds)),
    params:
        seeds=CONFIG.seeds,
    script:
        "../../scripts/ensemble_run.py"


rule ensemble_tables:
    input:
        runs=[f"{ENSEMBLE}/raw/{name}.csv" for name, datasets in COLLECTIONS.items() if datasets],
        code=modules("whyodd.study.ensemble.standings"),
    output:
        summary=f"{ENSEMBLE}/summary.csv",
        by_dataset=f"{ENSEMBLE}/by_dataset.csv",
        figures=multiext(f"{ENSEMBLE}/ensemble", ".png", ".pdf"),
    log:
        f"{RESULTS}/logs/ensemble/tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/ensemble_tables.py"
