"""Print every benchmark, or the named ones, as Markdown: `python -m benchmarks [NAME ...]`."""

import sys
from importlib import import_module
from pathlib import Path

from whyodd._base.errors import unknown

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in HERE.glob("[a-z]*.py") if "\ndef measure(" in path.read_text())

sys.path.append(str(HERE.parent / "tests"))  # the plain references
for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(str(unknown("benchmark", name, NAMES)))
    print(f"\n| {name} | Result |\n|---|---|")
    for what, result in import_module(f"benchmarks.{name}").measure():
        print(f"| {what} | {result} |", flush=True)
