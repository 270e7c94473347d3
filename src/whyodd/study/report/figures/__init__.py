"""The report's figures. Each function returns a Figure, and none runs a search."""
