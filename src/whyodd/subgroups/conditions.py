"""Rules, the rows they cover, and their text: `BMI <= 30 and Resistin >= 13.56 -> Patient`."""

import json
import math
import operator
import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from whyodd._base.errors import InputError, unknown
from whyodd.subgroups.cohort import Cohort
from whyodd.table.levels import fold

COMPARE = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "==": operator.eq}
_SPELLINGS = {"≤": "<=", "≥": ">=", "=": "==", "→": "->", "&": "and"}
_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*"|'[^']*')"""
    r"|(?P<sign>->|[<>=!]=|[<>=≤≥→&]|(?i:and)(?!\S))"
    r"""|(?P<word>(?:(?!->|!=)[^\s"<>=≤≥→&])+)"""
    r"|(?P<stray>\S)"
)
EXAMPLE = "BMI <= 30 and Sex == F -> Patient"


class Condition(NamedTuple):
    column: int
    operator: str
    value: float  # a category's code, in a categorical column


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    target: int


def meets(conditions: Sequence[Condition], cohort: Cohort) -> np.ndarray:
    """Whether each row meets all conditions and has a class. A missing value meets no condition."""
    met = cohort.classes >= 0
    for column, sign, value in conditions:
        met &= COMPARE[sign](cohort.features.values[:, column], value)
    return met


def split_rows(rule: Rule, cohort: Cohort) -> tuple[np.ndarray, np.ndarray]:
    """The rows that support a rule, and its outliers."""
    covered, in_class = meets(rule.conditions, cohort), cohort.classes == rule.target
    return np.flatnonzero(covered & in_class), np.flatnonzero(covered & ~in_class)


def without_idle_conditions(rule: Rule, cohort: Cohort) -> Rule:
    """The same rows, by only those conditions that keep some row out. Earlier ones are preferred."""
    kept, covered = list(rule.conditions), meets(rule.conditions, cohort)
    for place in reversed(range(len(kept))):
        if np.array_equal(meets(kept[:place] + kept[place + 1 :], cohort), covered):
            del kept[place]
    return Rule(tuple(kept), rule.target)


def format_rule(rule: Rule, cohort: Cohort) -> str:
    conditions = " and ".join(format_condition(condition, cohort) for condition in rule.conditions)
    return f"{conditions} -> {_quote(cohort.class_names[rule.target])}"


def format_condition(condition: Condition, cohort: Cohort) -> str:
    column, sign, value = condition
    name, levels = str(cohort.features.names[column]), cohort.features.levels.get(column)
    # Every digit, since a rounded threshold could move a row across it.
    shown = repr(float(value)).removesuffix(".0") if levels is None else _quote(levels[int(value)])
    # Unquoted, a name such as 3 would look like a number, and one such as -x like a spreadsheet formula.
    return f"{_quote(name, always=not name[:1].isalpha())} {sign} {shown}"


def _quote(label: Hashable, always: bool = False) -> str:
    text = str(label)
    if not always and text.isprintable() and "'" not in text[:1] and " '" not in text:
        words = [match["word"] for match in _TOKEN.finditer(text)]
        if words and all(words) and " ".join(words) == text:
            return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in escaped)


def parse_rule(text: str, cohort: Cohort) -> Rule:
    """Read a rule as `format_rule` writes it, or as a person would."""
    operands, signs = _split(text)
    count = len(signs) // 2
    if not count or signs[1::2] != [*["and"] * (count - 1), "->"] or len(signs) % 2:
        raise _unreadable(text)
    conditions = []
    for name, sign, value in zip(operands[:-1:2], signs[::2], operands[1::2], strict=True):
        if sign not in COMPARE:
            raise InputError(f"Cannot compare with {sign!r} in {text!r}. Use one of {' '.join(COMPARE)}.")
        column = _find("feature", name, cohort.features.names)
        if (levels := cohort.features.levels.get(column)) is None:
            conditions.append(Condition(column, sign, _threshold(name, value)))
        elif sign == "==":
            conditions.append(Condition(column, sign, _find(f"category of {name}", value, levels)))
        else:
            raise InputError(f"{name!r} holds categories, which have no order. Compare it with ==.")
    return Rule(tuple(conditions), _find("class", operands[-1], cohort.class_names))


def _split(text: str) -> tuple[list[str], list[str]]:
    """The signs of a rule, and the names and values around them."""
    groups: list[list[re.Match]] = [[]]
    signs = []
    for match in _TOKEN.finditer(text):
        if match["sign"]:
            signs.append(_SPELLINGS.get(match["sign"], match["sign"].lower()))
            groups.append([])
        else:
            groups[-1].append(match)
    return [_operand(group, text) for group in groups], signs


def _operand(tokens: list[re.Match], text: str) -> str:
    if tokens and all(token["word"] for token in tokens):
        return " ".join(token["word"] for token in tokens)
    if len(tokens) == 1 and (quoted := tokens[0]["quoted"]):
        with suppress(ValueError):
            return json.loads(quoted, strict=False) if quoted[0] == '"' else quoted[1:-1]
    raise _unreadable(text)


def _unreadable(text: str) -> InputError:
    return InputError(f"Cannot read the rule {text!r}. Write it like {EXAMPLE!r}, with odd names in quotes.")


def _number(text: object) -> float:
    try:
        return float(str(text).replace("−", "-"))
    except ValueError:
        return math.nan


def _threshold(name: str, text: str) -> float:
    if not math.isfinite(value := _number(text)):
        raise InputError(f"{name!r} holds numbers, and {text!r} is not one. Write it like 13.56.")
    return value


def _find(kind: str, text: str, labels: Sequence[Hashable]) -> int:
    """The position of the one label that is written so, or else differs only in case or in its digits."""
    for form in (str, fold, _number):
        matches = [position for position, label in enumerate(labels) if form(label) == form(text)]
        if len(matches) > 1:
            raise InputError(f"{text!r} could be more than one {kind}. Give them different names.")
        if matches:
            return matches[0]
    raise unknown(kind, text, labels)
