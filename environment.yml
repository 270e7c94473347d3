# conda env create --file environment.yml && conda activate whyodd
# Conda provides Python, and pip the same pinned packages as `make` installs.
name: whyodd
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - --requirement requirements.lock
      - --editable .
