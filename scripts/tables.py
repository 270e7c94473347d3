from whyodd._base.output import write_csv
from whyodd.study.replication import tables
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    given, output = snakemake.input, snakemake.output
    aspects = tables.aspects_table(tables.gather(given.aspects), snakemake.params.methods)
    write_csv(tables.datasets_table(map(Dataset.load, given.data)), output.datasets)
    detection = tables.in_order(tables.gather(given.detection), "detector", snakemake.params.detectors)
    write_csv(tables.detection_table(detection), output.detection)
    write_csv(aspects, output.aspects)
    write_csv(tables.wins_table(aspects), output.wins)
    write_csv(tables.runtime_table(tables.gather(given.timings)), output.runtime)
    write_csv(tables.detection_table(tables.gather(given.extension_detection)), output.extension_detection)
    write_csv(tables.gather(given.extension_aspects).drop(columns="seed"), output.extension_aspects)
