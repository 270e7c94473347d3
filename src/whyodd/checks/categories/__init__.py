"""Checks on values that are picked, not measured: categories, text, flags, grades and skipped answers."""
