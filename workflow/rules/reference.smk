# Refresh the committed snapshot, or compare a full run with it.

# None of these holds a dataset's values, as the subgroups' listings and scores do.
SNAPSHOT_TABLES = expand(
    [
        *rules.tables.output,
        *rules.judge.output,
        rules.subgroup_tables.output.rules,
    ],
    root=RESULTS,
)


# The snapshot is not declared as an output, since Snakemake deletes a job's outputs before it runs.
# It brings the separate targets that have been run up to date, and takes in their results.
rule reference:
    input:
        files=[
            *SNAPSHOT_TABLES,
            PUBLISHED,
            *(f"{RESULTS}/paper/{name}.md" for name in ["table1", "table2", "tables3to6", "variables"]),
            *(
                f"{RESULTS}/figures/{name}.png"
                for name in ["critical_difference", "wins", "equal_size", "aspects_pima"]
            ),
        ],
        stamps=existing_stamps,
    log:
        f"{RESULTS}/logs/reference.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        folder=f"{RESULTS}/reference",
        config=SHOWN_CONFIG,
        sources=sources_of(SimpleNamespace(root=RESULTS)),
        beside=snapshot_supplements,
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
        folder=str(HOME / "results/reference"),
    script:
        "../../scripts/check_reference.py"
