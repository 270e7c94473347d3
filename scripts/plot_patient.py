from whyodd.plots.style import write_png
from whyodd.replication.dataset import Dataset
from whyodd.replication.jobs import logged
from whyodd.replication.tables import read_result
from whyodd.report.figures.subspaces import patient_figure

with logged(snakemake.log[0]):
    figure = patient_figure(Dataset.load(snakemake.input.data), read_result(snakemake.input.ranks))
    write_png(figure, snakemake.output[0])
