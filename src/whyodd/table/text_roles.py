"""Whether text is a category. Text that points to a person is none: it must stay out of plots and models."""

import re
from collections import Counter

import numpy as np

from whyodd.reading.cells import spread
from whyodd.reading.numbers import FEW
from whyodd.table.hints import hints, names_a_site
from whyodd.table.levels import BLANKS, MANY, NEARLY_ALL, TICKED, TICKS, fold, repeats
from whyodd.table.typed import CONTACT, FREE_TEXT, ID, INDEX, NAMES, VARIED, Column, Role

_WORD = r"[^\W\d_][\w'’-]*"
_FULL = rf"{_WORD}( {_WORD}){{1,2}}"
_CONTACT = (
    r"\S+@\S+\.\w+|\+?\(?\d{2,4}[-) ]+(\d[- ]?){4,10}\d"
    r"|\d+\w? .* (?i:st|street|r(oa)?d|ave(nue)?|lane|drive|blvd|way)\b.*"
)
_FORMAL = (
    rf"{_WORD}( {_WORD})?[,^] ?{_WORD}\.?( {_WORD}\.?)?|(?i:dr|mrs?|ms|miss|prof)\.? .+"
    rf"|([A-Z]\. ?)+{_WORD}|{_WORD} ([A-Z]\.)+"
)
# Among the commonest given and family names of several languages, without those that are also words or places.
_COMMON = re.compile(
    r"(?i)\b(james|john|robert|michael|william|david|richard|joseph|thomas|charles|daniel|matthew|paul|andrew"
    r"|george|peter|jack|oliver|harry|noah|liam|henry|tom|bob|ben|sam|mary|patricia|jennifer|linda|elizabeth"
    r"|barbara|susan|jessica|sarah?|karen|lisa|emily|emma|olivia|sophi[ae]|ann[ae]?|alice|jane|julia|laura|carol"
    r"|mia|eva|hannah|mari[ae]|jos[eé]|juan|luis|carlos|ana|hans|lukas|jean|pierre|ivan|olga|m[ou]hamm[ae]d"
    r"|ahmed|ali|omar|fatima|aisha|wei|yuki|priya|raj|smith|johnson|williams|jones|miller|davis|wilson|anderson"
    r"|taylor|moore|martin|lee|thompson|harris|clark|lewis|evans|garcia|rodriguez|martinez|hernandez|lopez"
    r"|gonzalez|perez|silva|santos|müller|schmidt|schneider|weber|meyer|dubois|rossi|nowak|wang|zhang|liu|chen"
    r"|yang|kim|nguyen|tran|singh|kumar|patel|khan|sato|tanaka|okafor)\b"
)


def role_of_levels(column: Column) -> tuple[Role, str]:
    hint, size = hints(column.name), len(column.levels)
    levels = [str(column.levels[place]) for place in spread(size, 200)]
    counts = np.bincount(column.filled().astype(int))
    rows, folded = counts.sum(), list(map(fold, levels))
    may_be_ticks = size < FEW and rows < len(column.values) - 1 and BLANKS.isdisjoint(folded)
    is_mark = size == 1 and " " not in levels[0] and rows <= NEARLY_ALL * len(column.values)  # not a constant
    if may_be_ticks and counts[[level in TICKS for level in folded]].sum() >= NEARLY_ALL * rows:
        return Role.CATEGORY, TICKED
    if set(folded) <= TICKS | BLANKS:
        return Role.CATEGORY, ""
    kinds = bool(hint & {"kind", "code", "diagnosis"}) and "subject" not in hint
    if "contact" in hint or (_most(_CONTACT, levels) and not (kinds or hint & {"id", "numbered"})):
        return Role.TEXT, CONTACT
    are_sites = "site" in hint or 2 * sum(map(names_a_site, levels)) > len(levels)  # often named after people
    if ("name" in hint and not kinds and "index" not in hint) or (
        not are_sites and _are_names(levels, counts, kinds)
    ):
        return Role.TEXT, NAMES
    if "prose" in hint:
        return Role.TEXT, FREE_TEXT
    if may_be_ticks and is_mark:
        return Role.CATEGORY, TICKED
    if size > FEW and _most(r"\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?", levels):
        return Role.TEXT, "times of day"
    is_pair_of_words = size <= 2 and not _most(r".*\d.*", levels)  # such as case and control
    if (hint & {"id", "subject"} and not (kinds or is_pair_of_words)) or _are_numbered(levels, hint):
        return Role.IDENTIFIER, ID
    if repeats(size, rows):
        is_prose = size > 2 and np.mean(counts == 1) > 0.5 and _most(r"(\S+ ){4,}.*", levels)
        return (Role.TEXT, FREE_TEXT) if is_prose else (Role.CATEGORY, "")
    if _most(r"(?s)[^ ]* .*", levels) and not _most(r"\S+ \d+", levels):
        return Role.TEXT, FREE_TEXT
    if "numbered" in hint or (size >= NEARLY_ALL * rows and not _most(r"[^\W\d]+", levels)):
        return Role.IDENTIFIER, INDEX if "index" in hint else ID
    return Role.TEXT, VARIED


def _most(pattern: str, levels: list[str], share: float = 0.5) -> bool:
    return sum(bool(re.fullmatch(pattern, level[:200])) for level in levels) > share * len(levels)


def _are_names(levels: list[str], counts: np.ndarray, named_as_kinds: bool) -> bool:
    """Common names settle it. Their mere shape, which Heart Failure has too, yields to the column's name."""
    common = sum(len(level.split()) <= 4 and bool(_COMMON.search(level)) for level in levels)
    if common > max(1, len(levels) / (2 if named_as_kinds else 8)):
        return True
    capitals = [level if level.istitle() or level.isupper() else "" for level in levels]
    usual = np.searchsorted(np.cumsum(np.sort(counts)[::-1]), NEARLY_ALL * counts.sum()) + 1  # typos aside
    words = " ".join(levels).split()
    # Kinds share words, as Former Smoker does with Current Smoker, or some of them make do with one.
    unlike = len(set(words)) >= NEARLY_ALL * len(words)
    return not named_as_kinds and (
        (unlike and usual >= 3 and _most(_FULL, capitals if usual < 8 else levels, NEARLY_ALL))
        or _most(_FORMAL, capitals, 0.7)
        or (usual >= 8 and _most(_FULL, capitals, 0.7))
        or (usual >= 16 and _most(r"[^\W\d_]{3,}( [^\W\d_]{2,})?", levels, 0.7))
    )


def _are_numbered(levels: list[str], hint: frozenset[str]) -> bool:
    """Like P0012 and P0345: one prefix, and more digits than a list of kinds would need."""
    if hint & {"kind", "diagnosis"} or len(levels) < (2 * MANY if "code" in hint else 5):
        return False
    shape, times = Counter(re.sub(r"\d", "0", level) for level in levels).most_common(1)[0]
    has_prefix = "code" not in hint or not shape.isdecimal()
    return has_prefix and times >= NEARLY_ALL * len(levels) and bool(re.fullmatch(r"[\w-]*000", shape))
