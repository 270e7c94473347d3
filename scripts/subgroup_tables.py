from functools import partial

import pandas as pd

from whyodd.output import write_csv
from whyodd.replication.jobs import logged
from whyodd.subgroups.mining import as_text
from whyodd.subgroups.study import stack_studies

with logged(snakemake.log[0]):
    given, output, studies = snakemake.input, snakemake.output, snakemake.params.studies
    write_csv(as_text(stack_studies(map(pd.read_parquet, given.rules), studies)), output.rules)
    # Only empty cells are missing, since a variable or a category may be called NA.
    read = partial(pd.read_csv, keep_default_na=False, na_values="", float_precision="round_trip")
    write_csv(stack_studies(map(read, given.statistics), studies), output.statistics)
    write_csv(stack_studies(map(read, given.scores), studies), output.scores)
