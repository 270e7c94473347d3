"""A fitted model as a file: a signature, a format version, a checksum, and plain data in compressed MessagePack."""

import io
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from whyodd._base.errors import InputError
from whyodd._base.output import atomic_path
from whyodd.checks.registry import CHECKS
from whyodd.model.fitted import Fitted, Standings
from whyodd.table.schema import Schema

SIGNATURE = b"whyodd model\n"
VERSION = 1


@dataclass(frozen=True)
class _Stored:
    schema: Schema
    checks: dict[str, msgspec.Raw]  # by kind
    standings: Standings | None


def encode(value: Any) -> bytes:
    def plain(other: Any) -> Any:
        if isinstance(other, np.generic):
            return other.item()
        np.save(buffer := io.BytesIO(), other, allow_pickle=False)
        return buffer.getvalue()

    return msgspec.msgpack.encode(value, enc_hook=plain)


def decode(data: bytes | msgspec.Raw, kind: Any) -> Any:
    return msgspec.msgpack.decode(data, type=kind, dec_hook=lambda _, array: np.load(io.BytesIO(array)))


def is_model(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE


def write_model(fitted: Fitted, path: Path) -> None:
    if path.exists() and not (path.is_file() and (is_model(path) or not path.stat().st_size)):
        raise InputError(f"{path} exists and is no model, so it is not overwritten. Choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    checks = {check.kind: msgspec.Raw(encode(check)) for check in fitted.checks}
    with atomic_path(path) as scratch:
        scratch.write_bytes(
            SIGNATURE
            + b"%d\n" % VERSION
            + zlib.compress(encode(_Stored(fitted.schema, checks, fitted.standings)))
        )


def read_model(path: Path) -> Fitted:
    if not path.is_file():
        raise InputError(f"Cannot load {path}: there is no such file.")
    if not is_model(path):
        raise InputError(f"Cannot load {path}: it is no whyodd model. `whyodd fit` makes one.")
    version, _, packed = path.read_bytes().removeprefix(SIGNATURE).partition(b"\n")
    if version.isdigit() and int(version) > VERSION:
        raise InputError(
            f"Cannot load {path}: it has format {int(version)}, and this whyodd reads up to {VERSION}. Upgrade whyodd."
        )
    try:
        if int(version) != VERSION:
            raise ValueError(version)
        stored = decode(zlib.decompress(packed), _Stored)
        return Fitted(
            stored.schema, [decode(stored.checks[check.kind], check) for check in CHECKS], stored.standings
        )
    except (zlib.error, msgspec.DecodeError, KeyError, ValueError):
        raise InputError(
            f"Cannot load {path}: the file is damaged. Copy it again, or fit the model anew."
        ) from None
