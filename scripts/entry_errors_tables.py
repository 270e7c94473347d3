from pathlib import Path

import pandas as pd

from whyodd._base.output import write_csv
from whyodd.plots.style import write_figure
from whyodd.study.entry_errors.errors_figure import plot_entry_errors
from whyodd.study.entry_errors.summaries import summarise
from whyodd.study.replication.jobs import logged
from whyodd.study.report.paper import DETECTORS

with logged(snakemake.log[0]):
    raw = {Path(path).stem: pd.read_csv(path) for path in snakemake.input.raw}
    raw["configured"] = pd.concat(map(pd.read_csv, snakemake.input.configured))
    tables = summarise(raw, {**DETECTORS, **snakemake.params.titles})
    for name, table in tables.items():
        write_csv(table, snakemake.output[name])
    figure = plot_entry_errors(tables["summary"], tables["by_table"], tables["by_kind"])
    write_figure(figure, *snakemake.output.figures)
