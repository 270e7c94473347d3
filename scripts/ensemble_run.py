from whyodd._base.output import write_csv
from whyodd.study.ensemble.contest import contest
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    runs = contest(snakemake.input.datasets, snakemake.params.seeds)
    write_csv(runs.assign(collection=snakemake.wildcards.collection), snakemake.output[0])
