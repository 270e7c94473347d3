from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.tables import gather, in_order
from whyodd.study.report import detector_order, wins
from whyodd.study.report.claims import Grounds, judge_claims
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    given, output, params = snakemake.input, snakemake.output, snakemake.params
    tables = read_tables([*given.tables, *given.studies, *given.patient])
    tables["detection_runs"] = gather(given.detection_runs)
    tables["aspect_runs"] = runs = in_order(gather(given.aspect_runs), "method", params.methods)
    for path in given.coimbra:
        tables["coimbra"] = Dataset.load(path).classes.to_frame("class")
    detection, aspects = tables["detection"], tables["aspects"]
    terms = wins.query_terms(map(Dataset.load, given.data), aspects)
    write_csv(detector_order.detector_ranks(detection, tables["detection_runs"]), output.detector_ranks)
    write_csv(detector_order.friedman(detection), output.friedman)
    write_csv(wins.wins_by_seed(runs), output.wins_by_seed)
    write_csv(wins.wins_at_equal_size(runs, terms), output.equal_size)
    write_csv(wins.head_to_head(aspects), output.head_to_head)
    write_csv(wins.baselines(aspects, terms, params.max_size, params.seed), output.baselines)
    write_csv(judge_claims(Grounds(tables, params.changed, params.coimbra_limits)), output.claims)
