from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.tables import gather
from whyodd.study.report.claims import Evidence, judge_claims
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    given = snakemake.input
    tables = read_tables([*given.tables, *given.studies, *given.patient, given.published])
    tables["detection_runs"] = gather(given.detection_runs)
    tables["aspect_runs"] = gather(given.aspect_runs)
    for path in given.coimbra:
        tables["coimbra"] = Dataset.load(path).classes.to_frame("class")
    write_csv(judge_claims(Evidence(tables, snakemake.params.settings)), snakemake.output[0])
