# Accuracy against planted subspaces. Each method's answers are kept apart, so that editing one reruns only it.

from whyodd.study.recovery.families import FAMILIES

RECOVERY = f"{RESULTS}/recovery"
HICS = {
    name.replace("synth_multidim", "hics").removesuffix(".arff"): [
        f"downloads/{name}",
        f"downloads/{name.removesuffix('.arff')}.info",
    ]
    for name in REGISTRY.files
    if name.startswith("synth_multidim") and name.endswith(".arff")
}
PLANTED = HICS | {family: [] for family in FAMILIES}
PLANTED_CODE = ["whyodd.study.recovery.planted_sets", "whyodd.study.recovery.matches"]


rule recovery:
    input:
        expand(f"{RECOVERY}/{{name}}", name=["recovery.png", "detection.csv", "calibration.csv"]),


rule recover_peer:
    input:
        files=lambda wildcards: PLANTED[wildcards.dataset],
        code=lambda wildcards: modules(
            *PLANTED_CODE, "whyodd.study.recovery.peers", METHODS[wildcards.method].module
        ),
    output:
        f"{RECOVERY}/answers/{{method}}/{{dataset}}.csv",
    log:
        f"{RESULTS}/logs/recovery/{{method}}/{{dataset}}.log",
    wildcard_constraints:
        method="|".join(METHODS),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(80),
    params:
        seed=CONFIG.seed,
        width=CONFIG.recovery.width,
        max_size=CONFIG.recovery.max_size,
        settings=lambda wildcards: CONFIG.recovery.settings.get(wildcards.method, {}),
    script:
        "../../scripts/recover_peer.py"


rule recover_auto:
    input:
        files=lambda wildcards: PLANTED[wildcards.dataset],
        code=modules(*PLANTED_CODE, "whyodd.study.recovery.ours"),
    output:
        f"{RECOVERY}/answers/auto/{{dataset}}.csv",
    log:
        f"{RESULTS}/logs/recovery/auto/{{dataset}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(10),
    params:
        seed=CONFIG.seed,
    script:
        "../../scripts/recover_auto.py"


rule recovery_checks:
    input:
        **HICS,
        code=modules("whyodd.study.recovery.planted_sets", "whyodd.study.recovery.ours"),
    output:
        detection=f"{RECOVERY}/detection.csv",
        calibration=f"{RECOVERY}/calibration.csv",
    log:
        f"{RESULTS}/logs/recovery/checks.log",
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(120),
    params:
        datasets=list(PLANTED),
        seed=CONFIG.seed,
    script:
        "../../scripts/recovery_checks.py"


rule recovery_tables:
    input:
        answers=expand(
            f"{RECOVERY}/answers/{{method}}/{{dataset}}.csv", dataset=PLANTED, method=CONFIG.recovery.methods
        ),
        code=modules("whyodd.study.recovery.matches", "whyodd.study.recovery.figure"),
    output:
        accuracy=f"{RECOVERY}/accuracy.csv",
        runtime=f"{RECOVERY}/runtime.csv",
        figure=f"{RECOVERY}/recovery.png",
    log:
        f"{RESULTS}/logs/recovery/tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/recovery_tables.py"
