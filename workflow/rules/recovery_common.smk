# The sets and methods that `recovery` and `xu` run.

from whyodd.study.recovery.catalogue import chosen_sets, collection_of, public_sets

RECOVERY = f"{RESULTS}/recovery"
PUBLIC_SETS = public_sets(REGISTRY.files)
OWN_SETS = [name for name, file in CONFIG.files.items() if file.truth]
with one_message():
    SUITES = {
        "recovery": [*chosen_sets(CONFIG.recovery.datasets, PUBLIC_SETS), *OWN_SETS],
        "xu": chosen_sets(["xu"], PUBLIC_SETS),
    }
    for name in OWN_SETS:
        if collection_of(name) != "own":
            raise InputError(f"config.files: {name!r} reads as a set of `recovery`. Choose another name.")
PLANTED = [name for name in SUITES["recovery"] if collection_of(name) in ("hics", "generated")]
CHECKED = bool(PLANTED) and "auto" in CONFIG.recovered
RANKERS = [name for name in CONFIG.detectors if name in CONFIG.custom and SUITES["recovery"]]
RECOVERY_CODE = ["whyodd.study.recovery.planted_sets", "whyodd.study.recovery.matches"]


def files_of_set(name):
    if name in OWN_SETS:
        return [f"{RESULTS}/datasets/{name}/data.parquet", str(CONFIG.files[name].truth)]
    return [f"downloads/{file}" for file in PUBLIC_SETS[name]]


def suite_answers(wildcards):
    if not SUITES[wildcards.suite]:
        sys.exit("Error: `recovery` has no set: name some in recovery.datasets, or give a file a `truth`.")
    answers = f"{RECOVERY}/answers/{{method}}/{{dataset}}.csv"
    return expand(answers, dataset=SUITES[wildcards.suite], method=CONFIG.recovered)


def suite_results(suite):
    return {
        f"{RESULTS}/{suite}/summary.csv": "Mean Jaccard index of the found and the right subspace.",
        f"{RESULTS}/{suite}/recovery.png": "The same, by set.",
    }
