# yaml-language-server: $schema=workflow/schemas/config.json
# Every parameter of the two papers. Override any of them with `--configfile my.yaml` or `--config seed=1`.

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

# Any module of pyod.models can be added by name, such as ecod or knn.
detectors: [lof, iforest, sp, inne]

# The rows to explain: the top of this detector's ranking at the first seed.
queries:
  detector: iforest
  count: 10

# RBeam, Beam, sGBeam and SiBeam. The paper also describes ipath and oaminer, but does not run them.
methods: [density_rank, density_z, sgrid, sinne]

search:
  width: 100 # subspaces kept per size (W)
  max_size: 3 # features per subspace
  trivial_share: 0 # set a feature aside if it alone puts the query in this top share of rows (ε); 0 is off

# Arguments per detector (PyOD's own) and per method.
settings:
  lof: {n_neighbors: 10}
  iforest: {n_estimators: 100, max_samples: 256}
  sp: {subset_size: 20}
  inne: {n_estimators: 100, max_samples: 8}
  sinne: {models: 100, sample_size: 8}
  ipath: {models: 500, sample_size: 256}

# Domínguez-Olmedo et al.
subgroups:
  studies: # a dataset with classes, and each limit on the conditions of a rule
    coimbra: [2, 4]
  min_confidence: 0.95
  min_support: 1 # rows
  both_bounds: false # let a rule bound a variable from both sides
  distinct: 1 # above 1: that many different subgroups per class, one rule each
  time_budget: 600 # seconds per search

# `snakemake recovery`: how the paper's methods search for planted subspaces.
recovery:
  methods: [density_rank, density_z, sgrid, sinne, ipath, auto]
  width: 10
  max_size: 5
  settings:
    ipath: {models: 50}
