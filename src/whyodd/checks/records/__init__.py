"""The checks on whole records: repeated, carried forward, or filed under another patient."""
