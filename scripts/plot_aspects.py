from whyodd.plots.style import write_figure
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.tables import aspects_table, gather
from whyodd.study.report.figures.subspaces import subspaces_figure

with logged(snakemake.log[0]):
    aspects = aspects_table(gather(snakemake.input.runs), snakemake.params.methods)
    write_figure(subspaces_figure(Dataset.load(snakemake.input.data), aspects), *snakemake.output)
