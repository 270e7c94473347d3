"""Findings as a table, one line per record."""

import pandas as pd

from whyodd.model.explainer import Explainer, Finding


def sentence(finding: Finding) -> str:
    main = finding.statements[0]
    if not finding.ordinary:
        return main.text
    return f"Ordinary. {'Least typical: ' if main.subspace else ''}{main.text}"


def results_frame(explainer: Explainer, findings: list[Finding], method: str) -> pd.DataFrame:
    lines = []
    for finding in findings:
        main, *others = finding.statements
        blamed = main.evidence.column if main.evidence else None
        lines.append(
            {
                "row": finding.row,
                "subspace": explainer.labels(main.subspace),
                "score": main.score,
                "quality": finding.quality,
                "reason": sentence(finding),
                "column": None if blamed is None else explainer.labels([blamed])[0],
                "expected": main.evidence and main.evidence.expected,
                "ordinary": finding.ordinary,
                "share": main.share,
                "stability": main.stability,
                "other_subspaces": tuple(explainer.labels(other.subspace) for other in others),
                "other_reasons": tuple(other.text for other in others),
            }
            | finding.details
        )
    own = ["ties", "trivial", "alternatives"]
    if method == "auto":
        own = ["ordinary", "share", "stability", "other_subspaces", "other_reasons", "column", "expected"]
    frame = pd.DataFrame(lines, columns=["row", "subspace", "score", "quality", "reason", *own])
    if method == "auto":  # a label that is a number must not become a float beside a None
        frame["column"] = pd.Series([line["column"] for line in lines], dtype=object)
    return frame
