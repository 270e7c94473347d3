from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.tables import gather
from whyodd.study.report import detector_order, wins
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    given, output = snakemake.input, snakemake.output
    detection, aspects = read_tables(given.tables).values()
    terms = wins.query_terms(map(Dataset.load, given.data), aspects)
    write_csv(detector_order.detector_ranks(detection, gather(given.detection_runs)), output.detector_ranks)
    write_csv(detector_order.friedman(detection), output.friedman)
    write_csv(wins.wins_by_seed(gather(given.aspect_runs)), output.wins_by_seed)
    write_csv(wins.head_to_head(aspects), output.head_to_head)
    write_csv(wins.baselines(aspects, terms, **snakemake.params), output.baselines)
