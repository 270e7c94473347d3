"""Around the jobs of a run: how they start, and what the terminal shows."""
