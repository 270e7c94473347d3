"""For whyodd's own short-lived processes: the command and the pipeline's jobs."""

import atexit
import gc


def spare_the_collector() -> None:
    """Importing the numerical libraries makes millions of lasting objects. Scanning them costs a quarter of a job."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
