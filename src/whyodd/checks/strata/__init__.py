"""The checks on many rows at once: a site, a period or a whole batch."""
