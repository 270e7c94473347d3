from functools import partial

from whyodd._base.output import write_csv
from whyodd.study.recovery.matches import answer
from whyodd.study.recovery.peers import explain
from whyodd.study.recovery.planted_sets import load
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    name, method = snakemake.wildcards.dataset, snakemake.wildcards.method
    tables = load(name, snakemake.input.files, snakemake.params.seed)
    write_csv(
        answer(partial(explain, method=method, **snakemake.params), tables, name, method), snakemake.output[0]
    )
