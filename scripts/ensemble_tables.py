import pandas as pd

from whyodd._base.output import write_csv
from whyodd.plots.style import write_figure
from whyodd.study.ensemble.standings import by_collection, by_dataset, plot_standings
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    scores = by_dataset(pd.concat(map(pd.read_csv, snakemake.input.runs)))
    write_csv(scores.round(3).reset_index(), snakemake.output.by_dataset)
    write_csv(by_collection(scores).round(3).reset_index(), snakemake.output.summary)
    write_figure(plot_standings(scores), *snakemake.output.figures)
