from functools import partial

import pandas as pd

from whyodd._base.output import write_text
from whyodd.plots.style import write_figure
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.sensitivity import sensitivity_figure

with logged(snakemake.log[0]):
    read = partial(pd.read_csv, dtype={"value": str}, keep_default_na=False, na_values="")
    sweep = pd.concat(map(read, snakemake.input.points), ignore_index=True)
    write_text(sweep.to_csv(index=False), snakemake.output.table)
    write_figure(sensitivity_figure(sweep, snakemake.params.titles), *snakemake.output.figure)
