# Targets that the default run leaves alone. The report and the snapshot show what they last gave, if it is current.

from whyodd.study.report.stamps import fingerprint, state_of

BESIDE = {}


def beside(name, heading, about, shown):
    """The inputs of the target `name`. `shown` gives a caption to each CSV or PNG file that the report should show."""
    BESIDE[name] = {"name": name, "heading": heading, "about": about, "captions": shown}
    return [*shown, stamp_of(name)]


def stamp_of(name):
    return f"{RESULTS}/{name}/stamp.txt"


def existing_stamps(wildcards):
    return [path for path in map(stamp_of, BESIDE) if os.path.exists(path)]


def current_stamp(wildcards=None):
    own = [
        CONFIG.detector(name) if "detector" in entry else CONFIG.method(name)
        for name, entry in CONFIG.custom.items()
    ]
    truths = [file.truth for file in CONFIG.files.values() if file.truth and file.truth.is_file()]
    return fingerprint(CONFIG.model_dump(mode="json", exclude={"mirrors"}), [*code_of(own), *truths])


def supplements():
    return [
        target | {"state": state_of(stamp_of(name), target["captions"], current_stamp)}
        for name, target in BESIDE.items()
    ]


def snapshot_supplements(wildcards):
    """The snapshot's job runs after every target that has a stamp, so none of those is stale by then."""
    stamps = existing_stamps(wildcards)
    return [
        target | {"state": "current" if stamp_of(name) in stamps else "absent"}
        for name, target in BESIDE.items()
    ]
