from whyodd.output import write_csv
from whyodd.replication.dataset import Dataset
from whyodd.replication.detection import evaluate_detectors
from whyodd.replication.jobs import logged

with logged(snakemake.log[0]):
    results, timings = evaluate_detectors(Dataset.load(snakemake.input.data), **snakemake.params)
    write_csv(results, snakemake.output.results)
    write_csv(timings, snakemake.output.timings)
