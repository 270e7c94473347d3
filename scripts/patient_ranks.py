from whyodd._base.output import write_csv
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.report.patient import patient_a

with logged(snakemake.log[0]):
    write_csv(patient_a(Dataset.load(snakemake.input.data)), snakemake.output[0])
