"""How a pipeline job reports failure."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whyodd._base.errors import InputError
from whyodd._base.startup import spare_the_collector


@contextmanager
def logged(log: str) -> Iterator[None]:
    """Keep notes and tracebacks in `log`. Bad input and a full disk end the job with their message alone."""
    spare_the_collector()
    sys.path.append(str(Path.cwd()))  # a user's module may lie in the folder of the run
    logger = logging.getLogger("whyodd")
    logger.addHandler(logging.FileHandler(log, "w", encoding="utf-8"))
    logger.setLevel(logging.INFO)
    try:
        yield
    except Exception as error:
        logger.exception("The job failed.")
        if isinstance(error, InputError | OSError):
            sys.exit(f"\nError: {error}\n")
        raise
