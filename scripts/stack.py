import pandas as pd

from whyodd._base.output import write_csv
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.tables import read_result

with logged(snakemake.log[0]):
    write_csv(pd.concat(map(read_result, snakemake.input)), snakemake.output[0])
