from whyodd._base.output import write_csv
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.detection import choose_queries
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    dataset, params = Dataset.load(snakemake.input.data), snakemake.params
    queries = choose_queries(dataset, Contender(**params.detector), params.top, params.seed)
    write_csv(queries, snakemake.output[0])
