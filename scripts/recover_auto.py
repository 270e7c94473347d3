from functools import partial

from whyodd.output import write_csv
from whyodd.recovery.answers import answer
from whyodd.recovery.ours import explain
from whyodd.recovery.tables import load
from whyodd.replication.jobs import logged

with logged(snakemake.log[0]):
    name, seed = snakemake.wildcards.dataset, snakemake.params.seed
    tables = load(name, snakemake.input.files, seed)
    write_csv(answer(partial(explain, seed=seed), tables, name, "auto"), snakemake.output[0])
