from whyodd.plots.style import write_figure
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.tables import read_result
from whyodd.study.report.figures.subspaces import patient_figure

with logged(snakemake.log[0]):
    figure = patient_figure(Dataset.load(snakemake.input.data), read_result(snakemake.input.ranks))
    write_figure(figure, *snakemake.output)
