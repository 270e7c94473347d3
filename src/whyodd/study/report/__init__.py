"""From the pipeline's results to the papers' tables and figures, the claims' verdicts and the report."""
