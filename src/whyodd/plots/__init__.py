"""Figures, drawn on Matplotlib axes."""
