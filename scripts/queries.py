from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.detection import choose_queries
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    write_csv(choose_queries(Dataset.load(snakemake.input.data), **snakemake.params), snakemake.output[0])
