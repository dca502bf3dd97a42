"""Commands that change a home take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from figtrace.settings import UsageError

if TYPE_CHECKING:
    from figtrace.store.home import Home


def existing_home(given: Path | None) -> "Home":
    from figtrace.store.home import Home, is_home

    home = Home.open(given)
    if not is_home(home.path):
        raise UsageError(f"{home.path} is no figtrace home: give --home")
    return home


@contextmanager
def taking_turn(home: "Home") -> Iterator[None]:
    """Holds the `run` lock, as every run does."""
    lock = home.lock("run")
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        print("Waiting for another run in this home to end.", flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
