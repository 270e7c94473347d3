"""`whyodd subgroups`: the exceptions to rules that nearly always predict a class."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from whyodd._base.terminal import printable
from whyodd.cli.options import (
    check_output,
    file_argument,
    format_option,
    load_table,
    report_option,
    show_results,
    show_summary,
    table_options,
)

if TYPE_CHECKING:
    import pandas as pd

    from whyodd.subgroups.survey import RuleSurvey

COUNT = click.IntRange(1)


@click.command(context_settings={"show_default": True})
@file_argument
@click.option("--target", required=True, metavar="COLUMN", help="The column of classes, such as a diagnosis.")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="RULE",
    help="Describe this rule instead of searching: 'BMI <= 30 and Sex == F -> Patient'. May be repeated.",
)
@click.option("--max-conditions", type=COUNT, default=2, metavar="N", help="Conditions in a rule, at most.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.95,
    metavar="SHARE",
    help="The share of a rule's rows that must be in its class.",
)
@click.option("--min-support", type=COUNT, default=1, metavar="N", help="Rows in a subgroup, at least.")
@click.option("--both-bounds", is_flag=True, help="Let a rule bound a variable from both sides.")
@click.option("--distinct", type=COUNT, default=1, metavar="N", help="Different subgroups to seek per class.")
@click.option(
    "--time-budget",
    type=click.FloatRange(0, min_open=True),
    default=600,
    metavar="SECONDS",
    help="Then stop, and give the best rules so far.",
)
@click.option("--top", type=COUNT, default=3, metavar="N", help="Outliers to explain per rule.")
@click.option("--details", is_flag=True, help="Add each subgroup's statistics and every z-score.")
@format_option
@report_option
@table_options
def subgroups(
    file: Path,
    target: str,
    rules: tuple[str, ...],
    top: int,
    details: bool,
    output_format: str,
    report: Path | None,
    **options: Any,
) -> None:
    """Find subgroups of FILE that nearly all share a class, and explain the rows that do not."""
    check_output(report, file)

    from whyodd._base.output import write_text
    from whyodd.render.subgroup_page import to_html
    from whyodd.subgroups.cohort import Cohort
    from whyodd.subgroups.conditions import parse_rule
    from whyodd.subgroups.survey import survey_mined, survey_written

    names = ["max_conditions", "min_confidence", "min_support", "both_bounds", "distinct", "time_budget"]
    limits = {name: options.pop(name) for name in names}
    table = load_table(file, label=target, **options)
    cohort = Cohort.from_table(table)
    written = [parse_rule(rule, cohort) for rule in rules]
    show_summary(file, table.summary())
    survey = (
        survey_written(cohort, written, limits["min_confidence"])
        if written
        else survey_mined(cohort, **limits)
    )

    ids = table.frame(table.identifying())
    output = _render(survey, output_format, top, details or bool(written), ids)
    if report:
        write_text(to_html(survey.subgroups, top, ids, target, survey.notes), report)
    notes = "".join(f"{printable(note)}\n" for note in survey.notes)
    if output_format == "text":
        output, notes = output + notes, ""
    show_results(output, output_format)
    click.echo(notes + (f"Wrote {printable(report)}\n" if report else ""), nl=False, err=True)


def _render(survey: "RuleSurvey", output_format: str, top: int, details: bool, ids: "pd.DataFrame") -> str:
    from whyodd._base.output import to_csv
    from whyodd.render.subgroup_page import to_json
    from whyodd.subgroups.listing import listing
    from whyodd.subgroups.mining import as_text

    if output_format == "json":
        return to_json(survey.list_rules(), survey.subgroups, top, ids) + "\n"
    if output_format == "csv":
        return to_csv(as_text(survey.list_rules()))
    lines = [line for group in survey.subgroups for line in [*listing(group, top, details, ids), ""]]
    return "".join(f"{printable(line)}\n" for line in lines)
