"""Stop a block of work that runs too long."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class TimeLimitExceeded(Exception):
    """Not a TimeoutError: that is an OSError, which libraries catch and retry."""


def _expire(*_: object) -> None:
    raise TimeLimitExceeded("no answer in time")


def lift_time_limit(*_: object, **__: object) -> None:
    signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeLimitExceeded in the main thread after `seconds`, and again each second if it is swallowed."""
    previous = signal.signal(signal.SIGALRM, _expire)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, 1)
        yield
    finally:
        lift_time_limit()
        signal.signal(signal.SIGALRM, previous)
