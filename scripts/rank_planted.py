from whyodd._base.output import write_csv
from whyodd.study.recovery.ours import detection
from whyodd.study.recovery.peers import ranking
from whyodd.study.recovery.planted_sets import load
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    name, own, seed = snakemake.wildcards.dataset, snakemake.params.detector, snakemake.params.seed
    tables = load(name, snakemake.input.files, seed)
    lines = ranking(Contender(**own), tables, name, seed) if own else detection({name: tables}, seed)
    write_csv(lines, snakemake.output[0])
