"""JSON with a record on each line, or with a list of records."""

import json

import pandas as pd

from whyodd._base.errors import InputError
from whyodd.reading.source import Source, check_size, expecting


def read(source: Source) -> pd.DataFrame:
    with source.text() as text:
        lines = [line for line in text if line.strip()]
    with expecting("a JSON"):
        one_each = len(lines) > 1 and lines[0].strip()[0] + lines[0].strip()[-1] == "{}"
        check_size(len(lines) * one_each, len(json.loads(lines[0])) if one_each else 1)
        records = json.loads(f"[{','.join(lines)}]" if one_each else "".join(lines), parse_int=_whole)
    records = records if isinstance(records, list) else [records]
    if not all(isinstance(record, dict) for record in records):
        raise InputError('each record must be an object, such as {"age": 54}.')
    if len(records) == 1 and any(isinstance(value, list | dict) for value in records[0].values()):
        raise InputError("it holds one object. A table is a list of records, or has a record on each line.")
    check_size(len(records), len(set().union(*records)))
    frame = pd.DataFrame(records)
    if nested := [
        name for name in frame if frame[name].dtype == object and dict in set(map(type, frame[name]))
    ]:
        frame = pd.json_normalize(records)
        frame = frame.drop(columns=[name for name in nested if name in frame and frame[name].isna().all()])
    frame.attrs = {"notes": source.glance.notes}
    return frame


def _whole(digits: str) -> int | str:
    """Beside a gap a number becomes a float, which would change a long ID."""
    return int(digits) if len(digits) <= 15 else digits
