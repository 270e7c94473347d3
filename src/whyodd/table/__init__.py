"""The schema: each column's role, and its cells typed once."""
