"""The detector `ensemble` against iForest, the best of the paper's detectors."""
