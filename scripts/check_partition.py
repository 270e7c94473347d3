from whyodd._base.output import write_csv
from whyodd.api import load
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    write_csv(load(snakemake.input.model).check(snakemake.input.data), snakemake.output[0])
