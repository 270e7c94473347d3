# yaml-language-server: $schema=workflow/schemas/config.json
# Override any of these with `--configfile my.yaml` or `--config seed=1`. A setting that is not given has the papers'
# value, which docs/pipeline.md lists.

results: results # a folder per experiment keeps them apart

seed: 0 # the first seed; repeats use seed + 1, seed + 2, ...
repeats: 10 # seeds per detector
time_limit: 3600 # seconds per method and dataset; a method that needs longer shows ‡

# Folders or URLs tried before the pinned URLs, after those in WHYODD_MIRRORS. An absent folder is skipped.
mirrors: [../shared/datasets]

# Names from workflow/datasets.yaml.
datasets:
  - annthyroid
  - arrhythmia
  - breastw
  - cardiotocography
  - heart_disease
  - hepatitis
  - lympho
  - mammography
  - musk
  - pima
  - thyroid
  - vertebral
  - wbc
  - wdbc
  - wpbc
  - yeast

# Your own tables, run beside the datasets above. Only `path` is needed. For example:
#   files:
#     clinic: {path: clinic.csv, id: [MRN], label: Diagnosis, anomaly: sick}
files: {}

# Your own detectors and methods, and variants of ours, by name. See docs/own-method.md. For example:
#   custom:
#     far: {detector: "mine.py:Far", power: 3}
#     sinne32: {scorer: sinne, sample_size: 32}
custom: {}

# Add a name from `custom`, or from docs/detectors.md, such as ecod or knn.
detectors: [lof, iforest, sp, inne]

# The rows to explain: the top `count` of a `detector`'s ranking at the first seed.
queries: {}

# RBeam, Beam, sGBeam and SiBeam. The paper also describes ipath and oaminer, but does not run them.
methods: [density_rank, density_z, sgrid, sinne]

# width          subspaces kept per size (W)
# max_size       features per subspace
# trivial_share  set a feature aside if it alone puts the query in this top share of rows (ε); 0 is off
search: {}

# Arguments per detector (PyOD's own), and `models` and `sample_size` for sinne and ipath. For example:
#   settings: {lof: {n_neighbors: 20}, sinne: {models: 500}}
settings: {}

# Values to try, one setting at a time, for a sensitivity plot. For example:
#   sweep: {sinne: {sample_size: [2, 8, 32]}, search: {width: [1, 10, 100]}}
sweep: {}

# Domínguez-Olmedo et al. Also takes:
# min_confidence, min_support (rows)
# both_bounds    let a rule bound a variable from both sides
# distinct       above 1: that many different subgroups per class, one rule each
subgroups:
  studies: # a dataset with classes, and each limit on the conditions of a rule
    coimbra: [2, 4]
  time_budget: 600 # seconds per search

# `snakemake recovery`: how the paper's methods search for planted subspaces.
recovery:
  datasets: [hics, generated] # or xu, or single sets; your `files` that have a `truth` always run
  methods: null # the four above, ipath, auto, and those of `methods` that are your own
  width: 10
  max_size: 5
  settings:
    ipath: {models: 50}

# `snakemake check`: a table of many Parquet files, one per job. See docs/cluster.md. For example:
#   check: {model: clinic.whyodd, partitions: visits}
check: null
