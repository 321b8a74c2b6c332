"""A progress bar for work that turns out to be long."""

from collections.abc import Iterable


def progress[Item](items: Iterable[Item], what: str) -> Iterable[Item]:
    """Yields the items, and shows a bar on standard error once they have taken two seconds."""
    from tqdm import tqdm

    return tqdm(items, desc=what, delay=2, leave=False)
