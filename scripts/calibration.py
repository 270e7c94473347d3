from whyodd._base.output import write_csv
from whyodd.study.recovery.ours import calibration
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    write_csv(calibration(snakemake.params.seed), snakemake.output[0])
