import pandas as pd

from whyodd._base.output import write_csv
from whyodd.plots.style import write_png
from whyodd.study.recovery.figure import plot_recovery
from whyodd.study.recovery.matches import summarise
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    accuracy, runtime = summarise(pd.concat(map(pd.read_csv, snakemake.input.answers)))
    write_csv(accuracy, snakemake.output.accuracy)
    write_csv(runtime, snakemake.output.runtime)
    write_png(plot_recovery(accuracy, runtime), snakemake.output.figure)
