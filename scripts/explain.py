import pandas as pd

from whyodd._base.output import write_csv
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.explanation import explain_queries
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    rows = pd.read_csv(snakemake.input.queries).row.tolist()
    dataset, params = Dataset.load(snakemake.input.data), snakemake.params
    methods = [Contender(**each) for each in params.methods]
    results, timings = explain_queries(dataset, rows, methods, params.seeds, params.limit)
    write_csv(results, snakemake.output.results)
    write_csv(timings, snakemake.output.timings)
