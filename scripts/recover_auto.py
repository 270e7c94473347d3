from functools import partial

from whyodd._base.output import write_csv
from whyodd.study.recovery.matches import answer, load_kernels
from whyodd.study.recovery.ours import explain
from whyodd.study.recovery.planted_sets import load
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    name, seed = snakemake.wildcards.dataset, snakemake.params.seed
    load_kernels(partial(explain, seed=seed))
    tables = load(name, snakemake.input.files, seed)
    write_csv(answer(partial(explain, seed=seed), tables, name, "auto"), snakemake.output[0])
