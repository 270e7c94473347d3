"""Fit, save and load. Weighs evidence into findings, and findings into problems."""
