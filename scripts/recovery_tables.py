import pandas as pd

from whyodd.output import write_csv
from whyodd.plots.style import write_png
from whyodd.recovery.answers import summarise
from whyodd.recovery.plot import plot_recovery
from whyodd.replication.jobs import logged

with logged(snakemake.log[0]):
    accuracy, runtime = summarise(pd.concat(map(pd.read_csv, snakemake.input.answers)))
    write_csv(accuracy, snakemake.output.accuracy)
    write_csv(runtime, snakemake.output.runtime)
    write_png(plot_recovery(accuracy, runtime), snakemake.output.figure)
