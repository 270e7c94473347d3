# snakemake --profile workflow/profiles/slurm
# Each rule asks for threads, memory and minutes by its dataset's size, and a dataset's rules share one Slurm job.
executor: slurm
jobs: 20
cores: 8 # the most that one job may use; no more than a node has
local-cores: 2 # for downloads and tables, which run where you start Snakemake
latency-wait: 30
slurm-init-seconds-before-status-checks: 10
default-resources:
  mem_mb: 1000
  runtime: 10
  # slurm_account: my_account
  # slurm_partition: my_partition
