"""The form of a rules file. Every value is read as text, and means what its column makes of it."""

import re
from collections import Counter
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, ValidationError

from whyodd._base.errors import InputError, unknown


def _text(value: Any) -> str:
    if value is None or value == "" or isinstance(value, Mapping | list | tuple | set):
        raise ValueError("should be one value")
    return str(value)


def _sides(value: Any) -> Any:
    parts = re.split(r"\s*([<>=!]+)\s*", value.strip()) if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != 3:
        raise ValueError('should be two columns and a sign, as in "discharged >= admitted"')
    return parts


Text = Annotated[str, BeforeValidator(_text)]
Comparison = Annotated[
    tuple[Text, Literal["<", "<=", "=", "==", "!=", ">=", ">"], Text], BeforeValidator(_sides)
]


class ColumnRules(BaseModel, extra="forbid"):
    min: Text | None = None
    max: Text | None = None
    allowed: list[Text] | None = None
    required: bool = False
    accept: list[Text] = []


class RulesFile(BaseModel, extra="forbid"):
    columns: dict[Text, ColumnRules] = {}
    compare: list[Comparison] = []


class _TextLoader(yaml.BaseLoader):
    """Builds nothing but text, lists and mappings, so that `no`, `010` and `1.10` stay as typed."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        mapping = super().construct_mapping(node, deep)
        seen: Counter[str] = Counter()
        for key, _ in node.value:
            seen[key.value] += 1
            if seen[key.value] > 1:  # YAML would keep the last, and drop a rule without a word
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} stands twice", problem_mark=key.start_mark)
        return mapping


def read_rules(source: str | PathLike | Mapping) -> tuple[str, RulesFile]:
    """How messages name the source, and what it holds."""
    name, content = "rules", source
    if isinstance(source, str | PathLike):
        name, content = str(source), _load(Path(source))
    try:
        return name, RulesFile.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
    *above, key = problem["loc"] or ("",)
    place = ": ".join(
        [name, *(f"item {part + 1}" if isinstance(part, int) else part for part in problem["loc"])]
    )
    keys = (ColumnRules if problem["loc"][:1] == ("columns",) else RulesFile).model_fields
    if problem["type"] == "extra_forbidden":
        raise InputError(f"{': '.join([name, *map(str, above)])}: {unknown('key', key, keys)}")
    if problem["type"] == "model_type":
        raise InputError(f"{place}: should be a mapping with some of the keys {', '.join(keys)}.")
    raise InputError(f"{place}: {problem['msg'].removeprefix('Value error, ').removeprefix('Input ')}.")


def _load(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), _TextLoader)
    except OSError as error:
        raise InputError(f"Cannot read the rules in {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: {error.problem}.") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text.") from None
