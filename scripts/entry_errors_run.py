from importlib import import_module

from whyodd._base.output import write_csv
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    run = import_module(f"whyodd.study.entry_errors.{snakemake.wildcards.part}").run
    files = {name: snakemake.input[name] for name in snakemake.params.tables}
    write_csv(run(files, snakemake.params.seeds), snakemake.output[0])
