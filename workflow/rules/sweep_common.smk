# The points of the config's sweep.

from urllib.parse import quote

POINTS = {
    f"{contender.name}/{quote(f'{setting}={value}', safe='=')}": (contender, setting, value)
    for contender, setting, value in CONFIG.swept()
}


def sweep_outputs(root):
    return [f"{root}/sweep/sweep.{form}" for form in ["csv", "png", "pdf"] if POINTS]


def swept(wildcards):
    return POINTS[wildcards.point][0]


def configured_sweep(wildcards):
    return sweep_outputs(RESULTS) or sys.exit("Error: the config has no `sweep`. See docs/own-method.md.")
