"""Findings and subgroups as text, CSV, JSON, Excel and HTML."""
