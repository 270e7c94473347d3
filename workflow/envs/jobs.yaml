# For `snakemake --sdm conda`. Snakemake copies this file away, so jobs.post-deploy.sh installs the rest.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
