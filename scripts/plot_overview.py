from whyodd.plots.style import write_figure
from whyodd.study.replication.jobs import logged
from whyodd.study.report.figures.flowchart import flowchart_figure, method_steps
from whyodd.study.report.figures.solidity import critical_difference_figure, equal_size_figure, wins_figure
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    tables, output = read_tables(snakemake.input.tables), snakemake.output
    ranks = critical_difference_figure(tables["detector_ranks"], tables["friedman"])
    write_figure(ranks, *output.critical_difference)
    write_figure(wins_figure(tables["baselines"], tables["wins_by_seed"]), *output.wins)
    write_figure(equal_size_figure(tables["equal_size"]), *output.equal_size)
    write_figure(flowchart_figure(method_steps(**snakemake.params)), *output.flowchart)
