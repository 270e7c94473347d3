import sys

from whyodd._base.output import atomic_path
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.mining import OUT_OF_TIME, mine, mined_table

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.data)
    cohort = Cohort.from_columns(dataset.features, dataset.classes)
    mining = mine(cohort, int(snakemake.wildcards.limit), **snakemake.params.limits)
    rules = mined_table(mining.rules, cohort)
    rules.attrs["proven"] = mining.proven  # known even if no rule was found
    if not mining.proven:
        print(f"{dataset.name}: {OUT_OF_TIME}", file=sys.stderr)
    with atomic_path(snakemake.output[0]) as scratch:
        rules.to_parquet(scratch, index=False)
