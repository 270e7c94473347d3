from whyodd.output import write_csv
from whyodd.replication.dataset import Dataset
from whyodd.replication.jobs import logged
from whyodd.report.patient import patient_a

with logged(snakemake.log[0]):
    write_csv(patient_a(Dataset.load(snakemake.input.data)), snakemake.output[0])
