"""The `whyodd` command."""

from importlib import import_module
from typing import Any

import click

from whyodd._base.errors import InputError
from whyodd._base.startup import spare_the_collector
from whyodd._base.terminal import printable

COMMANDS = ["check", "explain", "fit", "schema", "subgroups", "replicate"]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"whyodd.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        """Bad input and failing files end in one line, without a traceback."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except MemoryError:
            raise click.ClickException("Out of memory. Save a copy with fewer rows or columns.") from None
        except (InputError, OSError) as error:
            raise click.ClickException(printable(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="whyodd")
def main() -> None:
    """Find the anomalous records in a table, and say why each is odd."""
    spare_the_collector()
