# Replicates Samariya et al. 2023 and Domínguez-Olmedo et al. 2019. See docs/pipeline.md.


configfile: f"{workflow.basedir}/config.yaml"


include: "workflow/rules/internals.smk"
include: "workflow/rules/running.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/beside.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/detect.smk"
include: "workflow/rules/explain.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/sweep.smk"
include: "workflow/rules/subgroups.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/reference.smk"
include: "workflow/rules/recovery.smk"
include: "workflow/rules/entry_errors.smk"
include: "workflow/rules/ensemble.smk"
include: "workflow/rules/check.smk"
include: "workflow/rules/targets.smk"


rule all:
    default_target: True
    input:
        final_outputs(RESULTS),


rule demo:
    input:
        final_outputs(DEMO_RESULTS),


onstart:
    stop_polling()
    mend_downloads()


onerror:
    set_aside_outdated()


onsuccess:
    drop_outdated()
    say_where()
