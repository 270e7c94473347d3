"""One file per check. Each learns from a table and returns evidence."""
