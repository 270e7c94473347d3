from functools import partial

from whyodd._base.output import write_csv
from whyodd.study.entry_errors.configured import answers
from whyodd.study.entry_errors.rivals import contest
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    rival = partial(answers, [Contender(**each) for each in snakemake.params.contenders])
    files = {name: snakemake.input[name] for name in snakemake.params.tables}
    write_csv(contest([rival], files, snakemake.params.seeds), snakemake.output[0])
