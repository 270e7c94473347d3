from functools import partial

from whyodd._base.output import write_csv
from whyodd.study.recovery.matches import answer, load_kernels
from whyodd.study.recovery.peers import explain
from whyodd.study.recovery.planted_sets import load
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    name, seed = snakemake.wildcards.dataset, snakemake.params.seed
    contender = Contender(**snakemake.params.method)
    method = contender.method()
    run = partial(explain, method=method, seed=seed, **contender.search)
    if not method.plugin:
        load_kernels(run)
    write_csv(answer(run, load(name, snakemake.input.files, seed), name, method.name), snakemake.output[0])
