from whyodd.plots.style import write_png
from whyodd.study.replication.jobs import logged
from whyodd.study.report.figures.flowchart import flowchart_figure
from whyodd.study.report.figures.solidity import critical_difference_figure, wins_figure
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    tables, output = read_tables(snakemake.input.tables), snakemake.output
    write_png(
        critical_difference_figure(tables["detector_ranks"], tables["friedman"]), output.critical_difference
    )
    write_png(wins_figure(tables["baselines"], tables["wins_by_seed"]), output.wins)
    write_png(flowchart_figure(snakemake.params.edges), output.flowchart)
