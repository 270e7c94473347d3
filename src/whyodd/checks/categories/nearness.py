"""How likely it is that one text is a slip for another, and not a different word."""

import math
import re

from rapidfuzz.distance import OSA

MISSPELT = "misspelt"  # the cause, whichever check sees it
PER_LETTER = 2.0  # of surprise: the next letter of a different word is the same about one time in seven
SHORTEST = 2  # letters that two different words or codes may share and surprise nobody
MOST = 14.0  # even long words have twins, such as dysphagia and dysphasia

_WORD = re.compile(r"[^\W_]+")
_LAYOUT = re.compile(r"[\s._]|\b-\b|(?<=[a-z]{2})\W(?=[a-z]{2})")  # not signs, as in HER2+


def slips(typed: str, meant: str) -> int:
    """Characters left out, added, changed or exchanged. The same change throughout, as a scanner makes, is one."""
    typed, meant = typed.casefold(), meant.casefold()
    distance = OSA.distance(typed, meant)
    if distance > 1 and len(typed) == len(meant):
        return min(distance, len({pair for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]}))
    return distance


def is_near(typed: str, meant: str) -> bool:
    """Whether slips could explain it, where the right text is known from elsewhere."""
    return len(meant) > 1 and slips(typed, meant) <= max(1, len(meant) // 5)


def likeness(typed: str, meant: str) -> float:
    """Minus the logarithm of the chance that a different, valid label looks this much like `meant`.

    Only the words that differ count, since labels such as "ward a" and "ward b" share the rest by design.
    It is minus infinity where the difference is of a kind that carries meaning.
    """
    capitals, typed, meant = typed.isupper(), typed.casefold(), meant.casefold()
    ours, theirs = _WORD.findall(typed), _WORD.findall(meant)
    if _LAYOUT.sub("", typed) == _LAYOUT.sub("", meant):
        shared = len("".join(theirs)) - 1
    else:
        changed = "".join(word for word in theirs if word not in ours)
        instead = "".join(word for word in ours if word not in theirs)
        negated = f"a{changed}" == instead or f"a{instead}" == changed  # typical and atypical
        counted = typed[:1].isdigit() and f"{instead}s" == changed  # 1 day and 2 days
        acronym = capitals and min(len(changed), len(instead)) <= 3 and sorted(changed) != sorted(instead)
        if negated or counted or acronym or changed == instead:
            return -math.inf
        shared = max(len(changed), len(instead)) - OSA.distance(changed, instead)
    return min(PER_LETTER * (shared - SHORTEST), MOST) if shared >= SHORTEST else -math.inf
