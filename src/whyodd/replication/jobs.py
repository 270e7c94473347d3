"""How a pipeline job reports failure."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whyodd.errors import InputError
from whyodd.startup import spare_the_collector


@contextmanager
def logged(log: str) -> Iterator[None]:
    """Keep a failure's traceback in `log`. Bad input and a full disk end the job with their message alone."""
    spare_the_collector()
    Path(log).write_text("")
    try:
        yield
    except (InputError, OSError) as error:
        print(f"\nError: {error}\n", file=sys.stderr)
        Path(log).write_text(traceback.format_exc())
        sys.exit(1)
    except Exception:
        Path(log).write_text(traceback.format_exc())
        raise
