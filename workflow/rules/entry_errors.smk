# Known errors in real health tables. See docs/entry-errors.md.

from importlib.util import find_spec

ENTRY_ERRORS = f"{RESULTS}/entry_errors"
HEALTH_TABLES = downloads_in("tables")
CONFIGURED_JOBS = DETECTOR_JOBS | METHOD_JOBS
# Each part is a module with `run(files, seeds)`: the files that it reads, and the most seeds that it takes.
ENTRY_ERROR_PARTS = {
    "explained": (HEALTH_TABLES, 3),
    "rivals": (HEALTH_TABLES, 3),
    "checked": (HEALTH_TABLES, 3),
    "history": (HEALTH_TABLES, 10),
    "fault_cases": (HEALTH_TABLES, 3),
    "hospital": (downloads_in("hospital"), 1),
    "false_alarms": ({}, 3),
}
ENTRY_ERROR_TABLES = {
    "summary": "P@n is the share of the n wrong rows among a method's first n. Right cell is the share of them in "
    "which it blames a wrong cell. Repaired is the share of found decimal and unit errors whose expected value is "
    "within 5% of the truth.",
    "by_table": "By table.",
    "by_kind": "By kind of error.",
    "findings": "The findings of check, which is not told how many errors there are. The tables have errors of "
    "their own, so a finding is new if the untouched table does not get it.",
    "hospital": "Wrong cells in the Hospital benchmark, as published and with other typing errors in the same cells.",
    "record_faults": "Faults of dates, histories, records and sites that check finds.",
    "history": "P@n with the subject's column, and with it ignored.",
    "clean_tables": "False alarms of check: the share of generated tables, with nothing wrong, that get a finding.",
}


rule entry_errors:
    input:
        beside(
            "entry_errors",
            "Entry errors in real health tables",
            "Six kinds of error are planted in twelve real tables, and no method is told anything about the columns.",
            {f"{ENTRY_ERRORS}/entry_errors.png": "The errors that each method finds and blames."}
            | {f"{ENTRY_ERRORS}/{name}.csv": caption for name, caption in ENTRY_ERROR_TABLES.items()},
        ),


rule entry_errors_run:
    input:
        unpack(lambda wildcards: ENTRY_ERROR_PARTS[wildcards.part][0]),
        code=lambda wildcards: modules(f"whyodd.study.entry_errors.{wildcards.part}"),
    output:
        f"{ENTRY_ERRORS}/raw/{{part}}.csv",
    log:
        f"{RESULTS}/logs/entry_errors/{{part}}.log",
    wildcard_constraints:
        part="|".join(ENTRY_ERROR_PARTS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=minutes_for(120),
    params:
        tables=lambda wildcards: list(ENTRY_ERROR_PARTS[wildcards.part][0]),
        seeds=lambda wildcards: CONFIG.seeds[: ENTRY_ERROR_PARTS[wildcards.part][1]],
        # Installing OutlierTree reruns the rivals.
        outliertree=lambda wildcards: wildcards.part == "rivals" and bool(find_spec("outliertree")),
    script:
        "../../scripts/entry_errors_run.py"


rule entry_errors_configured:
    input:
        **HEALTH_TABLES,
        code=lambda wildcards: code_of(CONFIGURED_JOBS[wildcards.job], "whyodd.study.entry_errors.configured"),
    output:
        f"{ENTRY_ERRORS}/raw/configured/{{job}}.csv",
    log:
        f"{RESULTS}/logs/entry_errors/configured/{{job}}.log",
    wildcard_constraints:
        job=any_of(CONFIGURED_JOBS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1500,
        runtime=minutes_for(120),
    params:
        tables=list(HEALTH_TABLES),
        seeds=CONFIG.seeds[: ENTRY_ERROR_PARTS["explained"][1]],
        contenders=lambda wildcards: plain(CONFIGURED_JOBS[wildcards.job]),
    script:
        "../../scripts/entry_errors_configured.py"


rule entry_errors_tables:
    input:
        configured=expand(rules.entry_errors_configured.output, job=CONFIGURED_JOBS),
        raw=expand(rules.entry_errors_run.output, part=ENTRY_ERROR_PARTS),
        code=modules("whyodd.study.entry_errors.summaries", "whyodd.study.entry_errors.errors_figure"),
    output:
        **{name: f"{ENTRY_ERRORS}/{name}.csv" for name in ENTRY_ERROR_TABLES},
        figures=multiext(f"{ENTRY_ERRORS}/entry_errors", ".png", ".pdf"),
    log:
        f"{RESULTS}/logs/entry_errors/tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        titles=TITLES,
    script:
        "../../scripts/entry_errors_tables.py"
