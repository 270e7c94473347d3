import pandas as pd

from whyodd.output import write_csv, write_text
from whyodd.replication.dataset import Dataset
from whyodd.replication.jobs import logged
from whyodd.subgroups import study
from whyodd.terminal import printable

with logged(snakemake.log[0]):
    dataset, rules = Dataset.load(snakemake.input.data), pd.read_parquet(snakemake.input.rules)
    subgroups = study.featured_subgroups(rules, dataset.features, dataset.classes)
    write_csv(study.statistics_table(subgroups), snakemake.output.statistics)
    write_csv(study.scores_table(subgroups), snakemake.output.scores)
    lines = study.study_listing(
        subgroups, dataset.name, int(snakemake.wildcards.limit), rules.attrs["proven"]
    )
    write_text("".join(f"{printable(line)}\n" for line in lines), snakemake.output.listing)
