import pandas as pd

from whyodd._base.output import write_csv, write_text
from whyodd._base.terminal import printable
from whyodd.plots.style import write_figure
from whyodd.plots.subgroups import subgroups_figure
from whyodd.study.replication import sad_tables
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged

with logged(snakemake.log[0]):
    dataset, rules = Dataset.load(snakemake.input.data), pd.read_parquet(snakemake.input.rules)
    subgroups = sad_tables.featured_subgroups(rules, dataset.features, dataset.classes)
    write_csv(sad_tables.statistics_table(subgroups), snakemake.output.statistics)
    write_csv(sad_tables.scores_table(subgroups), snakemake.output.scores)
    lines = sad_tables.study_listing(
        subgroups, dataset.name, int(snakemake.wildcards.limit), rules.attrs["proven"]
    )
    write_text("".join(f"{printable(line)}\n" for line in lines), snakemake.output.listing)
    write_figure(subgroups_figure(subgroups), *snakemake.output.figure)
