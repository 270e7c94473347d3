import pandas as pd

from whyodd._base.output import write_csv
from whyodd.plots.style import write_figure
from whyodd.study.recovery.figure import plot_recovery
from whyodd.study.recovery.matches import overview, summarise
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    answers = pd.concat(
        (pd.read_csv(path, na_filter=False) for path in snakemake.input.answers), ignore_index=True
    )
    accuracy, runtime = summarise(answers)
    write_csv(overview(answers), snakemake.output.summary)
    write_csv(accuracy, snakemake.output.accuracy)
    write_csv(runtime, snakemake.output.runtime)
    write_figure(plot_recovery(accuracy, runtime, snakemake.params.titles), *snakemake.output.figure)
