from functools import partial

from whyodd.output import write_csv
from whyodd.recovery.answers import answer
from whyodd.recovery.peers import explain
from whyodd.recovery.tables import load
from whyodd.replication.jobs import logged

with logged(snakemake.log[0]):
    name, method = snakemake.wildcards.dataset, snakemake.wildcards.method
    tables = load(name, snakemake.input.files, snakemake.params.seed)
    write_csv(
        answer(partial(explain, method=method, **snakemake.params), tables, name, method), snakemake.output[0]
    )
