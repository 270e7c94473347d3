"""A file's bytes as text."""

from pathlib import Path

from charset_normalizer import from_bytes

from whyodd._base.errors import InputError

# A few accents cannot tell one code page from the next, so the others are left to --encoding.
# With so few candidates, none need be ruled out for looking messy: hence the high threshold.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_utf8(path: Path, encoding: str | None) -> tuple[bytes, list[str]]:
    """The file's text as UTF-8 without a byte-order mark, and a note if the encoding is a guess."""
    data = path.read_bytes()
    notes = []
    if encoding is None:
        matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
        # Text is hardly ever valid UTF-8 by accident, however much tidier another reading looks.
        match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches.best())
        if match is None:
            raise InputError("it is not text in a known encoding. If it is a CSV file, give --encoding.")
        encoding = "utf_8" if "utf_8" in match.could_be_from_charset else match.encoding
        del match, matches  # they hold decoded copies of the file
        if encoding == "cp1252":
            notes.append("Read as Windows-1252 text; if letters look wrong, give --encoding.")
    try:
        data = data if encoding == "utf_8" else data.decode(encoding).encode()
    except (LookupError, UnicodeError):
        raise InputError(f"it is not text in the encoding {encoding!r}. Check --encoding.") from None
    if b"\0" in data[:4096].partition(b"\n")[0] or data.startswith((b"PK\3\4", b"%PDF")):
        raise InputError(
            "it is not plain text. Check that the name's ending fits the format, or give --encoding."
        )
    return data.removeprefix(b"\xef\xbb\xbf"), notes
