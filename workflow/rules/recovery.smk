# Accuracy against known subspaces. Each method's answers are kept apart, so that editing one reruns only it.


include: "recovery_common.smk"


rule recovery:
    input:
        beside(
            "recovery",
            "Recovery of known subspaces",
            "The paper's quality cannot tell a right explanation from a wrong one. Here the right one is known.",
            suite_results("recovery"),
        ),
        [f"{RECOVERY}/detection.csv"] if CHECKED or RANKERS else [],
        [f"{RECOVERY}/calibration.csv"] if CHECKED else [],


rule xu:
    input:
        beside(
            "xu",
            "Agreement with the subspaces of Xu et al.",
            "Twelve real sets with three ground truths each (Xu et al. 2021). These come from detectors, not people.",
            suite_results("xu"),
        ),


rule recover_peer:
    input:
        files=lambda wildcards: files_of_set(wildcards.dataset),
        code=lambda wildcards: code_of(
            [CONFIG.recoverer(wildcards.method)], *RECOVERY_CODE, "whyodd.study.recovery.peers"
        ),
    output:
        f"{RECOVERY}/answers/{{method}}/{{dataset}}.csv",
    log:
        f"{RESULTS}/logs/recovery/{{method}}/{{dataset}}.log",
    wildcard_constraints:
        method=any_of(TITLES),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(80),
    params:
        method=lambda wildcards: vars(CONFIG.recoverer(wildcards.method)),
        seed=CONFIG.seed,
    script:
        "../../scripts/recover_peer.py"


rule recover_auto:
    input:
        files=lambda wildcards: files_of_set(wildcards.dataset),
        code=modules(*RECOVERY_CODE, "whyodd.study.recovery.ours"),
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


# Without a `detector` of the config's own, whyodd's and iForest.
rule rank_planted:
    input:
        files=lambda wildcards: files_of_set(wildcards.dataset),
        code=lambda wildcards: (
            modules(*RECOVERY_CODE, "whyodd.study.recovery.ours")
            if wildcards.detector == "subspace"
            else code_of(
                [CONFIG.detector(wildcards.detector)], *RECOVERY_CODE, "whyodd.study.recovery.peers"
            )
        ),
    output:
        f"{RECOVERY}/rankings/{{detector}}/{{dataset}}.csv",
    log:
        f"{RESULTS}/logs/recovery/{{detector}}/{{dataset}}.log",
    wildcard_constraints:
        detector=any_of(["subspace", *RANKERS]),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(20),
    params:
        detector=lambda wildcards: wildcards.detector in RANKERS and vars(CONFIG.detector(wildcards.detector)),
        seed=CONFIG.seed,
    script:
        "../../scripts/rank_planted.py"


rule recovery_detection:
    input:
        [
            f"{RECOVERY}/rankings/{detector}/{name}.csv"
            for name in SUITES["recovery"]
            for detector in ["subspace"] * (CHECKED and name in PLANTED) + RANKERS
        ],
    output:
        f"{RECOVERY}/detection.csv",
    log:
        f"{RESULTS}/logs/recovery/detection.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/stack.py"


rule calibration:
    input:
        code=modules("whyodd.study.recovery.ours"),
    output:
        f"{RECOVERY}/calibration.csv",
    log:
        f"{RESULTS}/logs/recovery/calibration.log",
    priority: 10
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for(120),
    params:
        seed=CONFIG.seed,
    script:
        "../../scripts/calibration.py"


rule recovery_tables:
    input:
        answers=suite_answers,
        code=modules("whyodd.study.recovery.matches", "whyodd.study.recovery.figure"),
    output:
        summary=f"{RESULTS}/{{suite}}/summary.csv",
        accuracy=f"{RESULTS}/{{suite}}/accuracy.csv",
        runtime=f"{RESULTS}/{{suite}}/runtime.csv",
        figure=[f"{RESULTS}/{{suite}}/recovery.{form}" for form in ["png", "pdf"]],
    log:
        f"{RESULTS}/logs/{{suite}}/tables.log",
    wildcard_constraints:
        suite=any_of(SUITES),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        titles=TITLES,
    script:
        "../../scripts/recovery_tables.py"
