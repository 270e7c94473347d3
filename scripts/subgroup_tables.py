import pandas as pd

from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.sad_tables import stack_studies, variables_table
from whyodd.study.replication.tables import read_result
from whyodd.subgroups.mining import as_text

with logged(snakemake.log[0]):
    given, output, studies = snakemake.input, snakemake.output, snakemake.params.studies
    write_csv(as_text(stack_studies(map(pd.read_parquet, given.rules), studies)), output.rules)
    write_csv(stack_studies(map(read_result, given.statistics), studies), output.statistics)
    write_csv(stack_studies(map(read_result, given.scores), studies), output.scores)
    write_csv(pd.concat(variables_table(Dataset.load(path)) for path in given.data), output.variables)
