from whyodd._base.output import write_csv
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.detection import evaluate_detectors
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    dataset, params = Dataset.load(snakemake.input.data), snakemake.params
    detectors = [Contender(**each) for each in params.detectors]
    results, timings = evaluate_detectors(dataset, detectors, params.seeds, params.limit)
    write_csv(results, snakemake.output.results)
    write_csv(timings, snakemake.output.timings)
