"""Checking the install, the home, the models and the servers.

It writes nothing, downloads nothing, and contacts only servers that the settings name.
"""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from figtrace.doctor.finding import Finding, one_line, problem
from figtrace.doctor.home import check_home
from figtrace.doctor.install import REINSTALL, check_install
from figtrace.doctor.models import check_models
from figtrace.doctor.servers import check_servers
from figtrace.settings import Settings, UsageError
from figtrace.store.home import Home


def examine(path: Path | None) -> Iterator[tuple[str, Finding]]:
    """Each finding after its area: install, home, models or servers."""
    yield from _area("install", check_install)
    try:
        home = Home.open(path)
    except UsageError as error:
        yield "home", problem("settings", one_line(error), "mend that, and run this again")
        yield from _area("models", lambda: check_models(Settings()))
        return
    yield from _area("home", lambda: check_home(home))
    yield from _area("models", lambda: check_models(home.settings))
    yield from _area("servers", lambda: check_servers(home))


def _area(name: str, check: Callable[[], Iterable[Finding]]) -> Iterator[tuple[str, Finding]]:
    """A broken install or an unreadable folder must not hide the other areas."""
    try:
        for finding in check():
            yield name, finding
    except UsageError as error:
        yield name, problem("checks", one_line(error), "mend that, and run this again")
    except (ImportError, OSError) as error:
        remedy = REINSTALL if isinstance(error, ImportError) else "see that you may read it"
        yield name, problem("checks", f"could not be finished: {one_line(error)}", remedy)
