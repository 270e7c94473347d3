import pandas as pd

from whyodd.plots.style import write_png
from whyodd.plots.subgroups import subgroups_figure
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.sad_tables import featured_subgroups

with logged(snakemake.log[0]):
    dataset, rules = Dataset.load(snakemake.input.data), pd.read_parquet(snakemake.input.rules)
    subgroups = featured_subgroups(rules, dataset.features, dataset.classes)
    write_png(subgroups_figure(subgroups), snakemake.output[0])
