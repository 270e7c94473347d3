"""JSON with a record on each line, or with a list of records."""

import msgspec
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.reading.source import Source, check_size, expecting


def read(source: Source) -> pd.DataFrame:
    with source.text() as text:
        content = text.read().lstrip()
    with expecting("a JSON"):
        if content.startswith("["):
            records = msgspec.json.decode(content, type=list[dict])
        else:
            check_size(source.survey.lines, len(msgspec.json.decode(content.partition("\n")[0], type=dict)))
            records = msgspec.json.Decoder(dict).decode_lines(content)
    if len(records) == 1 and any(isinstance(value, list | dict) for value in records[0].values()):
        raise InputError("it holds one object. A table is a list of records, or has a record on each line.")
    check_size(len(records), len(set().union(*records)))
    nested = any(isinstance(value, dict) for record in records[:100] for value in record.values())
    frame = pd.json_normalize(records) if nested else pd.DataFrame(records)
    frame.attrs = {"notes": source.survey.notes}
    return frame
