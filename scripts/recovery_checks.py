from whyodd._base.output import write_csv
from whyodd.study.recovery.ours import calibration, detection
from whyodd.study.recovery.planted_sets import load
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    seed = snakemake.params.seed
    datasets = {name: load(name, snakemake.input.get(name, []), seed) for name in snakemake.params.datasets}
    write_csv(detection(datasets, seed), snakemake.output.detection)
    write_csv(calibration(seed), snakemake.output.calibration)
