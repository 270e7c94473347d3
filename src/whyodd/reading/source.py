"""A file with the user's options on it, its text, and the limits past which it is refused."""

import codecs
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa

from whyodd._base.errors import InputError

MAX_BYTES = 2_000_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
_CODECS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_BLOCK = 1 << 20
# A few accents cannot tell one code page from the next, so the others are left to --encoding.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = (b"PK\3\4", b"%PDF", b"PAR1", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf")


class Glance(NamedTuple):
    encoding: str
    notes: list[str]
    lines: int
    tail: bytes


@dataclass(frozen=True)
class Source:
    path: Path
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: int | None = None

    @property
    def packing(self) -> str:
        return suffix if (suffix := self.path.suffix.lower()) in (*_CODECS, ".zip") else ""

    @cached_property
    def suffix(self) -> str:
        """That of the file, or of the one packed in it."""
        inner = self._member if self.packing == ".zip" and self.path.is_file() else self.path.stem
        return Path(inner if self.packing else self.path).suffix.lower()

    def open(self) -> IO[bytes]:
        if self.packing == ".zip":
            with zipfile.ZipFile(self.path) as archive:
                return archive.open(self._member)
        if self.packing:
            return BufferedReader(pa.input_stream(self.path, compression=_CODECS[self.packing]))
        return self.path.open("rb") if self.path.is_file() else BytesIO(self._piped)

    @contextmanager
    def text(self) -> Iterator[TextIOWrapper]:
        encoding = self.glance.encoding
        try:
            with TextIOWrapper(
                self.open(), "utf-8-sig" if encoding == "utf-8" else encoding, newline=""
            ) as text:
                yield text
        except UnicodeError:
            raise InputError(f"it is not all text in the encoding {encoding!r}. Check --encoding.") from None

    @cached_property
    def glance(self) -> Glance:
        """One pass over the bytes, which keeps only the first that are not ASCII and the last."""
        size, ends, telling, tail = 0, np.zeros(2, int), b"", b""
        with expecting(f"a {self.packing or 'text'}"), self.open() as file:
            while block := file.read(_BLOCK):
                if not size and block.startswith(_NOT_TEXT):
                    raise InputError("it is not plain text. Unpack it, or give it the ending of its format.")
                if not telling and not block.isascii():
                    telling = block = block + (b"" if b"\0" in block else file.readline(_BLOCK))
                size, tail = size + len(block), (tail + block[-8192:])[-8192:]
                check_bytes(size)
                ends += [np.count_nonzero(np.frombuffer(block, np.uint8) == end) for end in b"\n\r"]
        try:
            encoding = codecs.lookup(self.encoding or (_detect(telling) if telling else "utf-8")).name
        except LookupError:
            raise InputError(f"there is no encoding {self.encoding!r}. Check --encoding.") from None
        guessed = encoding == "cp1252" and not self.encoding
        notes = ["Read as Windows-1252 text; if letters look wrong, give --encoding."] * guessed
        return Glance(encoding, notes, int(ends.max()), tail)

    @cached_property
    def _piped(self) -> bytes:
        return self.path.read_bytes()

    @cached_property
    def _member(self) -> str:
        with expecting("a zip"), zipfile.ZipFile(self.path) as archive:
            names = [
                name for name in archive.namelist() if not name.endswith("/") and Path(name).name[0] != "."
            ]
        if self.sheet in names or len(names) == 1:
            return self.sheet if self.sheet in names else names[0]
        raise InputError(f"it holds {len(names)} files ({', '.join(names[:5])}). Pick one with --sheet.")


def _detect(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With so few candidates, none need be ruled out for looking messy: hence the high threshold.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        raise InputError("it is not text in a known encoding. If it is a CSV file, give --encoding.")
    # Text is hardly ever valid UTF-8 by accident, however much tidier another reading looks.
    return "utf-8" if any("utf_8" in match.could_be_from_charset for match in matches) else best.encoding


@contextmanager
def expecting(kind: str) -> Iterator[None]:
    """Each library has its own errors for a damaged file."""
    try:
        yield
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"it is damaged or not {kind} file ({cause}).") from None


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"it holds more than the limit of {MAX_BYTES / 1e9:g} GB. Use a sample of its rows.")


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Save a copy with fewer columns."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"it has {rows:,} × {columns:,} cells, and the limit is {MAX_CELLS:,}. Use a sample of its rows."
        )
