import pandas as pd

from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.extension import run_extension
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    rows = pd.read_csv(snakemake.input.queries).row.tolist()
    detection, aspects, timings = run_extension(Dataset.load(snakemake.input.data), rows, **snakemake.params)
    write_csv(detection, snakemake.output.detection)
    write_csv(aspects, snakemake.output.aspects)
    write_csv(timings, snakemake.output.timings)
