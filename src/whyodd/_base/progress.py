"""Progress on stderr: only on a terminal, and only once the work has taken a second."""

from tqdm import tqdm


def progress_bar(description: str, total: float) -> tqdm:
    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, about {remaining} left"
    return tqdm(desc=description, total=total, disable=None, delay=1, leave=False, bar_format=layout)
