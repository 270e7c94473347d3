"""Read a file together with what it is compared with: another table, a saved model or nothing."""

from pathlib import Path
from typing import Any

from whyodd import api
from whyodd.cli import options
from whyodd.model.storage import is_model
from whyodd.reading import batches

# Up to this many rows, Parquet is read whole, so that the checks that need the whole table can run too.
STREAMED_FROM = 500_000


def read_both(
    file: Path, reference: Path | None, may_stream: bool = False, **table_options: Any
) -> tuple[Any, Any, dict[str, Any]]:
    """The data, the reference and the keywords on columns. Data that is to be streamed stays a path."""
    if reference and (reference.suffix == ".whyodd" or (reference.is_file() and is_model(reference))):
        model = api.load(reference)
        streamed = may_stream and _is_parquet(file) and batches(file)[0] > STREAMED_FROM
        data = file if streamed else options.read_file(file, **table_options)
        return data, model, options.column_roles(model.fitted.schema.names, **table_options)
    frame = options.read_file(file, **table_options)
    known = None if reference is None else options.read_file(reference, **table_options)
    return frame, known, options.column_roles(frame if known is None else known, **table_options)


def _is_parquet(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".parquet", ".pq")
