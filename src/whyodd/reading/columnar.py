"""Parquet and Feather files, and folders of Parquet files."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
from pyarrow.parquet import ParquetFile

from whyodd._base.errors import InputError
from whyodd.reading.source import Source, check_size, expecting


def read(source: Source) -> pd.DataFrame:
    kind = "feather" if source.suffix in (".feather", ".arrow") else "parquet"
    with expecting(f"a {kind.title()}"):
        dataset = _open(source.path, kind)
        check_size(dataset.count_rows(), len(dataset.schema))
        return _frame(dataset.to_table(), dataset.schema)


def stream(path: Path, rows: int) -> tuple[int, Iterator[pd.DataFrame]]:
    def frames() -> Iterator[pd.DataFrame]:
        with expecting("a Parquet"):
            for part in dataset.get_fragments():
                keys = ds.get_partition_keys(part.partition_expression)
                with ParquetFile(part.path, buffer_size=1 << 20) as file:  # a scanner would read far ahead
                    for batch in file.iter_batches(rows):
                        columns = {
                            name: pa.repeat(keys.get(name), len(batch)) for name in dataset.schema.names
                        }
                        columns |= zip(batch.schema.names, batch.columns, strict=True)
                        yield _frame(pa.table(columns), dataset.schema)

    with expecting("a Parquet"):
        dataset = _open(path, "parquet")
        return dataset.count_rows(), frames()


def _open(path: Path, kind: str) -> ds.Dataset:
    if not path.is_dir():
        return ds.dataset(path, format=kind)
    found = sorted(file for file in path.rglob("[!._]*") if file.suffix.lower() in (".parquet", ".pq"))
    if not (files := [str(file) for file in found if file.is_file()]):
        raise InputError("it is a folder with no Parquet files. Name a file in it.")
    dataset = ds.dataset(files, format=kind, partitioning="hive", partition_base_dir=str(path))
    schemas = [dataset.schema, *(part.physical_schema for part in dataset.get_fragments())]
    return dataset.replace_schema(pa.unify_schemas(schemas, promote_options="permissive"))


def _frame(table: pa.Table, schema: pa.Schema) -> pd.DataFrame:
    """An index that pandas saved comes first."""
    saved = [
        name for name in (schema.pandas_metadata or {}).get("index_columns", ()) if isinstance(name, str)
    ]
    order = sorted(range(table.num_columns), key=lambda place: table.column_names[place] not in saved)
    frame = table.select(order).to_pandas(ignore_metadata=True, date_as_object=False, split_blocks=True)
    frame = frame.rename(columns={"__index_level_0__": "index"})
    frame.attrs = {"index": list(frame.columns[: len(saved)])}
    return frame
