from whyodd.output import write_csv
from whyodd.replication.dataset import Dataset
from whyodd.replication.detection import choose_queries
from whyodd.replication.jobs import logged

with logged(snakemake.log[0]):
    write_csv(choose_queries(Dataset.load(snakemake.input.data), **snakemake.params), snakemake.output[0])
