"""Measure explanations against planted subspaces. See docs/recovery.md."""
