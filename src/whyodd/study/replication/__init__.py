"""The replication of the two papers: its data, experiments, tables and report."""
