from whyodd.output import write_csv
from whyodd.replication.dataset import Dataset
from whyodd.replication.jobs import logged
from whyodd.replication.tables import gather
from whyodd.report import ranking, wins
from whyodd.report.results import read_tables

with logged(snakemake.log[0]):
    given, output = snakemake.input, snakemake.output
    detection, aspects = read_tables(given.tables).values()
    terms = wins.query_terms(map(Dataset.load, given.data), aspects)
    write_csv(ranking.detector_ranks(detection, gather(given.detection_runs)), output.detector_ranks)
    write_csv(ranking.friedman(detection), output.friedman)
    write_csv(wins.wins_by_seed(gather(given.aspect_runs)), output.wins_by_seed)
    write_csv(wins.head_to_head(aspects), output.head_to_head)
    write_csv(wins.baselines(aspects, terms, **snakemake.params), output.baselines)
