"""Exhibits as LaTeX tables that fit the line and break across pages."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from textwrap import wrap

import numpy as np
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from whyodd.study.report.exhibit import Exhibit, Printed

# In points, at \scriptsize.
LINE = 345  # the narrowest text of the standard classes
GAP = 5  # between columns
THIN, NARROW, WIDE = 3.2, 4.6, 7.2  # in bold: a comma or an i, a digit, and most capitals
LONG_WORD, PIECE = 16, 10  # in letters: a longer word may break into pieces

_OWN = {sign: f"{{{sign}}}" for sign in "[]*`-"}  # they would join a preceding \\, !, ? or hyphen
_OWN |= {
    "|": r"\textbar{}",
    "‡": r"\ensuremath{\ddagger}",
    "µ": r"\ensuremath{\mu}",
    "²": r"\textsuperscript{2}",
}
_ONLY_IN_T1 = re.compile(r"\\(k|dj|DJ|dh|DH|th|TH|ng|NG|guil\w+|quotedblbase|quotesinglbase)\b")
# Latin, Greek, punctuation, scripts and the common signs of comparison: what LaTeX sets with no further package.
_SETTABLE = re.compile(
    r"[ -\u0148\u014a-\u017f\u0386-\u038f\u0391-\u03ce\u2012-\u2026\u2030\u2070-\u2089™←-↓−∞≈≠≤≥]"
)


def as_latex(exhibits: Sequence[Exhibit], label: str = "table") -> str:
    """LaTeX numbers the tables, which can be cited as tab:LABEL, tab:LABEL-2 and so on."""
    parts = [part for exhibit in exhibits if exhibit.rows for part in _parts(_stacked(exhibit))]
    tables = [_table(part, label + f"-{place}" * (place > 1)) for place, part in enumerate(parts, 1)]
    return "% Needs the packages array, booktabs and longtable.\n" + "\n".join(tables)


@cache
def _letter(letter: str) -> str:
    """The command for a letter, or its code point if plain LaTeX has no glyph for it."""
    command = _OWN.get(letter) or get_builtin_uni2latex_dict().get(ord(letter))
    if letter.isascii() and not command:
        return letter
    if not command or not _SETTABLE.match(letter):
        return rf"\allowbreak{{}}{{[}}U+{ord(letter):04X}{{]}}\allowbreak{{}}"
    return (
        rf"{{\fontencoding{{T1}}\selectfont {command}}}" if _ONLY_IN_T1.search(command) else f"{{{command}}}"
    )


def _pieces(word: str) -> list[str]:
    """A word breaks after an underscore and, where it is longer than prose has them, anywhere."""
    parts = re.findall(r"[^_]*_|[^_]+", unicodedata.normalize("NFC", word))
    return [piece for part in parts for piece in ([part] if len(part) <= LONG_WORD else wrap(part, PIECE))]


@cache
def _text(text: str) -> str:
    def word(pieces: list[str]) -> str:
        breaks = [r"\allowbreak{}" if piece.endswith("_") else r"\-" for piece in pieces[:-1]]
        return "".join(
            "".join(map(_letter, piece)) + end for piece, end in zip(pieces, [*breaks, ""], strict=True)
        )

    return " ".join(word(_pieces(each)) for each in text.split())


@cache
def _width(text: str) -> float:
    def of(letter: str) -> float:
        if letter.isupper() or letter in "mw%+<>=@&#" or ord(letter) > 255:
            return WIDE
        return THIN if letter in " .,:;il" else NARROW

    return sum(map(of, text))


def _widths(exhibit: Exhibit) -> np.ndarray:
    """Per column, the least that it can do with and the most that it can use. Headings wrap, and numbers do not."""
    widths = []
    for place, ((_, label), numeric) in enumerate(zip(exhibit.columns, exhibit.numeric, strict=True)):
        cells = {row[place].text for row in exhibit.rows}
        words = " ".join([label] if numeric else [label, *cells]).split()
        pieces = [f"{piece}-" if piece != word else piece for word in words for piece in _pieces(word)]
        unbroken = pieces + (list(cells) if numeric else [])
        least = max(map(_width, unbroken), default=0)
        widths.append((least, max(least, *map(_width, cells))))
    return np.array(widths) + GAP


def _stacked(exhibit: Exhibit) -> Exhibit:
    """Groups that have the same columns, and do not fit side by side, get a line each."""
    keys, groups = exhibit.keys, [name for name, _ in exhibit.groups if name]
    labels = [label for _, label in exhibit.columns[keys:]]
    each = len(labels) // max(len(groups), 1)
    if len(groups) < 2 or labels != labels[:each] * len(groups) or _widths(exhibit)[:, 0].sum() <= LINE:
        return exhibit
    blocks = [
        [
            [
                *(row[:keys] if place == 0 else [Printed("")] * keys),
                Printed(name),
                *row[keys + place * each :][:each],
            ]
            for place, name in enumerate(groups)
        ]
        for row in exhibit.rows
    ]
    columns = [*exhibit.columns[:keys], *(("", label.capitalize()) for label in ["", *labels[:each]])]
    return replace(exhibit, columns=columns, blocks=blocks, keys=keys + 1)


def _parts(exhibit: Exhibit) -> Iterator[Exhibit]:
    """As few parts as fit the line, each with the key columns. A group of columns stays whole if it can."""
    least, keys = _widths(exhibit)[:, 0], list(range(exhibit.keys))
    room = LINE - least[keys].sum()
    units: list[list[int]] = []
    for group, run in groupby(range(exhibit.keys, len(least)), lambda place: exhibit.columns[place][0]):
        places = list(run)
        units += [places] if group and least[places].sum() <= room else [[place] for place in places]
    for count in range(1, len(units) + 2):
        shares = np.array_split(np.arange(len(units)), count)
        parts = [[place for unit in share for place in units[unit]] for share in shares]
        if count >= len(units) or all(least[part].sum() <= room for part in parts):
            break
    for number, part in enumerate(parts, 1):
        kept = keys + part
        yield replace(
            exhibit,
            caption=exhibit.caption + f" Part {number} of {len(parts)}." * (len(parts) > 1),
            columns=[exhibit.columns[place] for place in kept],
            blocks=[[[row[place] for place in kept] for row in block] for block in exhibit.blocks],
        )


def _table(exhibit: Exhibit, label: str) -> str:
    least, most = _widths(exhibit).T
    fits = most.sum() <= LINE
    # Text columns share what the line has to spare, so a wider page wraps less.
    shares = np.zeros(len(least)) if fits else (most - least) / max((most - least).sum(), 1)
    fixed = most if fits else least - shares * least.sum()

    def column(places: slice, align: str) -> str:
        length = (
            rf"\dimexpr {shares[places].sum():.4f}\linewidth {fixed[places].sum() - GAP - 0.1:+.1f}pt\relax"
        )
        return rf">{{\{align}\arraybackslash}}p{{{length}}}"

    spans, rules, first = [], [], 0
    for name, width in exhibit.groups:
        spans.append(
            rf"\multicolumn{{{width}}}{{{column(slice(first, first + width), 'centering')}}}{{{_text(name)}}}"
        )
        rules += [rf"\cmidrule(lr){{{first + 1}-{first + width}}}"] * bool(name)
        first += width
    head = [r"\toprule", *([" & ".join(spans) + r" \\", "".join(rules)] if spans else [])]
    head += [_line([Printed(heading) for _, heading in exhibit.columns]), r"\midrule"]
    columns = "".join(
        column(slice(place, place + 1), "raggedleft" if numeric else "raggedright")
        for place, numeric in enumerate(exhibit.numeric)
    )
    lines = [
        rf"\begingroup\scriptsize\setlength{{\tabcolsep}}{{{GAP / 2}pt}}\setlength{{\LTcapwidth}}{{\linewidth}}",
        r"\setlength{\extrarowheight}{1.5pt}",
        rf"\begin{{longtable}}{{{columns}}}",
        rf"\caption{{\raggedright {_text(exhibit.caption)}}}\label{{tab:{label}}} \\",
        *(*head, r"\endfirsthead", *head, r"\endhead", r"\bottomrule", r"\endfoot"),
        "\n\\midrule\n".join(map(_block, exhibit.blocks)),
        r"\end{longtable}\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _block(rows: Sequence[Sequence[Printed]]) -> str:
    """No page starts with a line that lacks its key."""
    return "".join("*" * (not row[0].text) + "\n" + _line(row) for row in rows).lstrip("*\n")


def _line(cells: Sequence[Printed]) -> str:
    return " & ".join((r"\textbf{%s}" if cell.bold else "%s") % _text(cell.text) for cell in cells) + r" \\"
