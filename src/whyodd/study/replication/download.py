"""Fetch a file from the first source that has exactly the pinned bytes."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import requests
from requests.adapters import HTTPAdapter, Retry
from urllib3.exceptions import ProtocolError, ReadTimeoutError

from whyodd._base.errors import InputError
from whyodd._base.output import atomic_path
from whyodd.study.replication.public_index import is_intact

# A machine without network fails to connect, so that is given up soon. A server that is slow or busy gets time.
CONNECT_SECONDS, ANSWER_SECONDS = 5, 60
RETRY = Retry(
    total=4,
    connect=1,
    read=2,
    other=0,
    status_forcelist=[429, 500, 502, 503, 504],
    backoff_factor=0.5,
    retry_after_max=300,
    raise_on_status=False,
)
UNREACHABLE = "no network connection"


def all_mirrors(configured: Iterable[str]) -> list[str]:
    """Those in WHYODD_MIRRORS, which commas separate, and then the configured ones."""
    from_environment = os.environ.get("WHYODD_MIRRORS", "").split(",")
    return [mirror.strip() for mirror in [*from_environment, *configured] if mirror.strip()]


def fetch(target: Path, sha256: str, urls: Iterable[str], mirrors: Iterable[str], name: str = "") -> str:
    """Write `target` whole or not at all, unless it is right already, and return the source that served it.

    `name` is the path within a mirror, if that is more than the file's name.
    """
    if target.is_file() and is_intact(target.read_bytes(), sha256):
        return str(target)
    failures: dict[str, str] = {}
    for source in [*(_in_mirror(mirror, name or target.name) for mirror in mirrors), *urls]:
        if any(
            cause == UNREACHABLE and urlsplit(tried)[1] == urlsplit(source)[1]
            for tried, cause in failures.items()
        ):
            continue
        try:
            content = _get(source) if "://" in source else Path(source).read_bytes()
        except OSError as error:
            failures[source] = _cause(error)
            continue
        if is_intact(content, sha256):
            target.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(target) as scratch:
                scratch.write_bytes(content)
            return source
        failures[source] = "wrong SHA-256"
    raise InputError(
        f"Could not get {target.name} from any mirror or URL:\n"
        + "".join(f"  {source}: {cause}\n" for source, cause in failures.items())
        + "Name a folder or URL that holds the file in `mirrors` (config.yaml) or WHYODD_MIRRORS, "
        "or run `make demo`, which needs no download."
    )


def _in_mirror(mirror: str, name: str) -> str:
    if mirror.startswith("file:"):
        mirror = url2pathname(urlsplit(mirror).path)
    return f"{mirror.rstrip('/')}/{name}" if "://" in mirror else str(Path(mirror, name).expanduser())


def _get(url: str) -> bytes:
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRY))

        def attempt() -> bytes:
            response = session.get(url, timeout=(CONNECT_SECONDS, ANSWER_SECONDS))
            response.raise_for_status()
            return response.content

        with suppress(requests.exceptions.ChunkedEncodingError):  # Retry ends where the body begins
            return attempt()
        return attempt()


def _cause(error: OSError) -> str:
    reason = getattr(error.args[0], "reason", error.args[0]) if error.args else error
    match error:
        case requests.HTTPError():
            return str(error).partition(" for url")[0]
        case requests.exceptions.SSLError():
            return f"TLS failed: {reason}"
        case requests.exceptions.ChunkedEncodingError():
            return "the transfer broke off"
        case requests.ConnectionError() if isinstance(reason, ReadTimeoutError):
            return f"no answer in {ANSWER_SECONDS} seconds"
        case requests.ConnectionError() if isinstance(reason, ProtocolError):
            return "the server closed the connection"
        case requests.ConnectionError():
            return UNREACHABLE
    return error.strerror or str(error)
