"""Fetch a file from the first source that has exactly the pinned bytes."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from whyodd._base.errors import InputError
from whyodd.study.replication.time_limit import TimeLimitExceeded, lift_time_limit, time_limit

ANSWER_SECONDS = 5  # for a server to start answering, however many addresses its name has
STALL_SECONDS = 30


def all_mirrors(configured: Iterable[str]) -> list[str]:
    """Those in WHYODD_MIRRORS, which commas separate, and then the configured ones."""
    from_environment = os.environ.get("WHYODD_MIRRORS", "").split(",")
    return [mirror.strip() for mirror in [*from_environment, *configured] if mirror.strip()]


def fetch(target: Path, sha256: str, urls: Iterable[str], mirrors: Iterable[str]) -> str:
    """Write `target` whole or not at all, and return the source that served it."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    http = pooch.HTTPDownloader(timeout=STALL_SECONDS, hooks={"response": lift_time_limit})
    failures = []
    for source in [*(f"{mirror.rstrip('/')}/{target.name}" for mirror in mirrors), *urls]:
        try:
            if "://" in source:
                with time_limit(ANSWER_SECONDS):
                    pooch.retrieve(source, sha256, target.name, target.parent, downloader=http)
            else:
                pooch.retrieve(source, sha256, target.name, target.parent, downloader=_copy)
            return source
        except FileNotFoundError:
            failures.append(f"{source}: no such file")
        except requests.HTTPError as error:
            failures.append(f"{source}: {str(error).partition(' for url')[0]}")
        except (requests.ConnectionError, TimeLimitExceeded):
            failures.append(f"{source}: no network connection")
        except requests.RequestException:
            failures.append(f"{source}: the transfer failed")
        except ValueError:
            failures.append(f"{source}: wrong SHA-256")
    raise InputError(
        f"Could not get {target.name} from any mirror or URL:\n  " + "\n  ".join(failures) + "\n"
        "Name a folder or URL that holds the file in `mirrors` (config.yaml) or WHYODD_MIRRORS, "
        "or run `make demo`, which needs no download."
    )


def _copy(source: str, scratch: str, _pooch: object) -> None:
    shutil.copyfile(Path(source).expanduser(), scratch)


def discard_corrupt(folder: Path, checksums: Mapping[str, str]) -> list[Path]:
    """Delete the downloads that no longer have their checksum, so that they are fetched again."""
    corrupt = [
        path
        for name, sha256 in checksums.items()
        if (path := folder / name).is_file() and hashlib.sha256(path.read_bytes()).hexdigest() != sha256
    ]
    for path in corrupt:
        path.unlink()
    return corrupt
