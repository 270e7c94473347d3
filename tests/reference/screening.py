"""A made-up screening with nothing wrong, and `whyodd.check` with every sentence proofread."""

import re
import warnings

import numpy as np
import pandas as pd

import whyodd

NUMBER = r"-?\d+(?:\.\d+)?(?:e[+-]?\d+)?"


def screening(rows=600, seed=0):
    random = np.random.default_rng(seed)
    male = random.random(rows) < 0.5
    stature = random.normal(164 + 13 * male, 6.5)
    mass = random.lognormal(3.22, 0.11, rows) * (stature / 100) ** 2
    upper = random.normal(128, 14, rows)
    return pd.DataFrame(
        {
            "gender": np.where(male, "man", "woman"),
            "years": random.integers(25, 86, rows).astype(float),
            "stature": stature.round(1),
            "mass": mass.round(1),
            "waist": (32 + 0.78 * mass + random.normal(0, 2, rows)).round(1),
            "upper": upper.round(),
            "lower": (0.6 * upper + random.normal(0, 3, rows)).round(),
            "sodium": random.normal(140, 2.5, rows).round(),
            "warmth": random.normal(36.8, 0.35, rows).round(1),
            "ferritin": random.lognormal(4.4, 0.6, rows).round(),
        }
    )


def some(frame, share, seed=0):
    """This share of the rows, in order."""
    return np.sort(np.random.default_rng(seed).choice(len(frame), round(share * len(frame)), replace=False))


def cells(found):
    return {
        (row, column) for row, column in zip(found["row"], found["column"], strict=True) if row is not pd.NA
    }


def finding(found, row):
    """The only one in this row."""
    (line,) = found[found["row"] == row].itertuples()
    return line


def checked(data, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        found = whyodd.check(data, **options)
    assert np.isfinite(found["strength"]).all()
    for line in found[found["kind"].isin(["measurement", "combination"])].itertuples():
        proofread(line.reason)
        assert "within the" not in line.reason, line.reason
    return found


def proofread(reason):
    """A reason quotes no missing value, and its numbers bear out its words."""
    assert not re.search(r"\b(nan|inf|None)\b| is ,|  ", reason), reason
    start = rf"\bis ({NUMBER})"
    if match := re.search(rf"{start}; ({NUMBER}) would fit", reason):
        assert float(match[1]) != float(match[2]), reason
    if match := re.search(rf"{start}, (but|above|below|within)\D*?({NUMBER})(?: to ({NUMBER}))?", reason):
        value, low, high = float(match[1]), float(match[3]), float(match[4] or match[3])
        side = "above" if value > high else "below" if value < low else "within"
        assert low <= high, reason
        assert side != "within" if match[2] == "but" else side == match[2], reason
