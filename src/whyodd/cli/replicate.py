"""`whyodd replicate`: the packaged pipeline, run in the current folder."""

import os
import sys
from pathlib import Path

import click


def snakefile() -> Path:
    """A wheel holds the pipeline inside the package; a checkout has it at the top."""
    package = Path(__file__).parents[1]
    packaged = package / "pipeline" / "Snakefile"
    return packaged if packaged.exists() else package.parents[1] / "Snakefile"


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def replicate(arguments: tuple[str, ...]) -> None:
    """Run the papers' pipeline in the current folder.

    ARGUMENTS go to Snakemake: `--cores 2` builds everything into results/, `--cores 2 pima` one dataset, and
    `--cores 2 demo` needs no download. `--configfile my.yaml` overrides parameters, and `-p` or `--verbose`
    shows Snakemake's full log in place of the progress bar.
    """
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile()), *arguments])
