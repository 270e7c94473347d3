"""Whether a separate target's results still belong to the code and config at hand."""

import json
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[2]
PRESENTATION = tuple(str(PACKAGE / unit) for unit in ("cli", "render", "study/report"))


def fingerprint(config: Mapping[str, Any], plugins: Iterable[str] = ()) -> str:
    """A digest of all that a result could depend on. If it changes needlessly, the target has nothing to redo."""
    code = sorted(path for path in map(str, PACKAGE.rglob("*.py")) if not path.startswith(PRESENTATION))
    digest = sha256(json.dumps(config, sort_keys=True).encode())
    for path in [*code, *plugins]:
        digest.update(Path(path).read_bytes())
    return digest.hexdigest()


def state_of(stamp: str, files: Iterable[str], current: Callable[[], str]) -> str:
    """A target writes the fingerprint to `stamp` once it has made its `files`."""
    present = [Path(path).is_file() for path in (stamp, *files)]
    if not any(present):
        return "absent"
    return "current" if all(present) and Path(stamp).read_text().strip() == current() else "stale"
