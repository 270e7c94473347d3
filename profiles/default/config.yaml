# Snakemake reads this on every run.
rerun-incomplete: true # carry on after an interrupted run
scheduler: greedy # the default solves an integer program before each job, which outlasts many of our jobs
resources:
  downloads: 1
