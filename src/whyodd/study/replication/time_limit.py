"""Stop a block of work that runs too long."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class TimeLimitExceeded(BaseException):
    """Like KeyboardInterrupt, it passes through code that catches every Exception."""


def _expire(*_: object) -> None:
    raise TimeLimitExceeded("no answer in time")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeLimitExceeded in the main thread after `seconds`, and again each second if it is swallowed."""
    previous = signal.signal(signal.SIGALRM, _expire)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, 1)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
