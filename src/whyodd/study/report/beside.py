"""The results of separate targets, such as recovery, which the report shows beside the replication."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[2]
PRESENTATION = [PACKAGE / unit for unit in ("cli", "render", "study/report")]


def fingerprint(config: Mapping[str, Any], plugins: Iterable[str] = ()) -> str:
    """A digest of all that a result could depend on. If it changes needlessly, the target has nothing to redo."""
    code = [path for path in PACKAGE.rglob("*.py") if not any(map(path.is_relative_to, PRESENTATION))]
    digest = sha256(json.dumps(config, sort_keys=True).encode())
    for path in sorted([*code, *map(Path, plugins)]):
        digest.update(path.read_bytes())
    return digest.hexdigest()
