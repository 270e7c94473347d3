"""All checks. Where two name the same cell, the earlier one has the more telling reason, and speaks."""

from whyodd.checks.categories.contradictions import Contradictions
from whyodd.checks.categories.derived import Derived
from whyodd.checks.categories.dissent import Dependence
from whyodd.checks.categories.spelling import Misspellings
from whyodd.checks.categories.strays import StrayCodes
from whyodd.checks.chronology.wrong_dates import Dates
from whyodd.checks.evidence import Check
from whyodd.checks.holes import Holes
from whyodd.checks.measurements import Measurements
from whyodd.checks.misfits import Misfits
from whyodd.checks.records.carried import Carried
from whyodd.checks.records.repeats import Repeats
from whyodd.checks.records.strangers import Strangers
from whyodd.checks.strata.batch import Batch
from whyodd.checks.strata.periods import Periods
from whyodd.checks.strata.sites import Sites

CHECKS: list[type[Check]] = [
    # Cells that do not fit their column's type
    Misfits,
    # Categories and text
    Dependence,
    Misspellings,
    StrayCodes,
    Contradictions,
    Derived,
    # Dates and records
    Dates,
    Repeats,
    Carried,
    Strangers,
    # Measurements and combinations
    Measurements,
    Holes,
    # Sites, periods and batches
    Sites,
    Periods,
    Batch,
]
