"""All that the pipeline's scripts call."""
