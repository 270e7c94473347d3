# How jobs start, what the terminal shows, and what a failed run leaves.
# It comes first, so that the fork server warms up while the rest is parsed.

import atexit
import logging
import os
import shlex
import sys
from importlib.metadata import distribution
from pathlib import Path

from whyodd._base.startup import spare_the_collector
from whyodd.study.replication.sources import PACKAGE
from whyodd.study.running.display import Progress, closing_words
from whyodd.study.running.forking import start_fork_server


def say_where():
    atexit.register(print, closing_words(target_files()), file=sys.stderr)


def mend_downloads():
    """Fetch again what has gone bad. If that fails, the file goes, so that the next run asks for it."""
    for name in REGISTRY.corrupt(Path("downloads")):
        from whyodd.study.replication.download import all_mirrors, fetch

        path, source = Path("downloads", name), REGISTRY.files[name]
        logger.warning(f"{path} has the wrong SHA-256, and is fetched again.")
        path.unlink()
        try:
            fetch(path, source.sha256, source.urls, all_mirrors(CONFIG.mirrors), name)
        except InputError as error:
            logger.warning(str(error))


def set_aside_outdated():
    """A combined result that a failed run was going to rebuild must not pass for that run's."""
    for path in filter(Path.is_file, unbuilt_combined_results()):
        path.replace(f"{path}.outdated")


def drop_outdated():
    for path in Path(RESULTS).rglob("*.outdated"):
        if path.with_suffix("").exists():
            path.unlink()


spare_the_collector()

# Snakemake hands the interpreter's path to the shell unquoted, so one with a space goes by its name instead.
if shlex.quote(sys.executable) != sys.executable:
    bin_folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([bin_folder, *os.get_exec_path()]))

if uses_conda():
    # For workflow/envs/jobs.post-deploy.sh.
    metadata = next(file.locate().parent for file in distribution("whyodd").files if file.name == "METADATA")
    os.environ.update(
        WHYODD_HOME=str(workflow.basedir), WHYODD_PACKAGE=str(PACKAGE), WHYODD_METADATA=str(metadata)
    )
elif is_real_run():
    shell.prefix(f"set -euo pipefail; {start_fork_server()}".replace("{", "{{").replace("}", "}}"))

if is_real_run() and not wants_full_log():
    for handler in logger.handlers:
        if not isinstance(handler, logging.FileHandler) and isinstance(handler, logging.StreamHandler):
            handler.addFilter(Progress(say_where))
