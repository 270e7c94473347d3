"""The first paper (Samariya et al. 2023): detectors, scorers and searches."""
