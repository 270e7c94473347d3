"""All checks. Where two name the same cell, the earlier one has the more telling reason, and speaks."""

from whyodd.checks.evidence import Check

CHECKS: list[type[Check]] = [
    # Cells that do not fit their column's type
    # Categories and text
    # Dates and records
    # Measurements and combinations
    # Sites, periods and batches
]
