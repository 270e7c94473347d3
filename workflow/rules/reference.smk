# Refresh the committed snapshot, or compare a full run with it.

# None of these holds a dataset's values, as the subgroups' listings and scores do.
SNAPSHOT_TABLES = expand(
    [
        *(path for name, path in rules.tables.output.items() if name != "runtime"),
        *rules.robustness.output,
        *rules.judge_claims.output,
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
