# Targets that the default run leaves alone. The report and the snapshot show what they last gave, if it is current.

from whyodd.study.report.beside import fingerprint

BESIDE = {}


def beside(name, heading, about, shown):
    """The inputs of the target `name`. `shown` gives a caption to each CSV or PNG file that the report should show."""
    BESIDE[name] = {"heading": heading, "about": about, "shown": shown}
    return [*shown, stamp_of(name)]


def stamp_of(name):
    return f"{RESULTS}/{name}/stamp.txt"


def current_stamp(wildcards):
    return fingerprint(CONFIG.model_dump(mode="json", exclude={"mirrors"}))


rule stamp:
    input:
        lambda wildcards: list(BESIDE[wildcards.name]["shown"]),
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
