"""Every checkable statement of the two papers, with a verdict that a stated rule computes."""

import pandas as pd

from whyodd.study.report.claims import on_aspects, on_coimbra, on_detectors, on_speed
from whyodd.study.report.claims.verdicts import Grounds, NotTested

VERDICTS = {True: "holds", False: "fails", None: "not tested"}
SECTIONS = {
    "Samariya et al.: detection": on_detectors.CLAIMS,
    "Samariya et al.: explanation": on_aspects.CLAIMS,
    "Samariya et al.: speed": on_speed.CLAIMS,
    "Domínguez-Olmedo et al.": on_coimbra.CLAIMS,
}


def judge_claims(grounds: Grounds) -> pd.DataFrame:
    lines = []
    for section, claims in SECTIONS.items():
        for claim in claims:
            try:
                ours, holds = claim.check(grounds)
            except NotTested as lack:
                ours, holds = str(lack), None
            lines.append((claim.id, section, claim.statement, claim.paper, ours, VERDICTS[holds], claim.rule))
    return pd.DataFrame(lines, columns=["id", "section", "claim", "paper", "ours", "verdict", "rule"])
