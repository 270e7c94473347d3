"""Every checkable statement of the two papers, with a verdict that a stated rule computes."""

import pandas as pd

from whyodd.report.claims import coimbra, detection, explanation, speed
from whyodd.report.claims.evidence import Evidence, NotTested

VERDICTS = {True: "holds", False: "fails", None: "not tested"}
SECTIONS = {
    "Samariya et al.: detection": detection.CLAIMS,
    "Samariya et al.: explanation": explanation.CLAIMS,
    "Samariya et al.: speed": speed.CLAIMS,
    "Domínguez-Olmedo et al.": coimbra.CLAIMS,
}


def judge_claims(evidence: Evidence) -> pd.DataFrame:
    lines = []
    for section, claims in SECTIONS.items():
        for claim in claims:
            try:
                ours, holds = claim.check(evidence)
            except NotTested as lack:
                ours, holds = str(lack), None
            lines.append((claim.id, section, claim.statement, claim.paper, ours, VERDICTS[holds], claim.rule))
    return pd.DataFrame(lines, columns=["id", "section", "claim", "paper", "ours", "verdict", "rule"])
