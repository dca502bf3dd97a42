"""Remembering that a service has blocked a home, whichever source's harvest was asking it."""

from figtrace.settings.harvest import SourceName
from figtrace.sources.errors import Blocked
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home


class Block:
    def __init__(self, home: Home, service: SourceName, unattended: bool) -> None:
        self._mark = home.store / "harvest" / f"{service}.blocked"
        self._service, self._unattended = service, unattended

    def respect(self) -> None:
        """Only a person may try again."""
        if self._unattended and self._mark.exists():
            raise Blocked(
                f"{self._mark.read_text('utf-8')}. Nothing is asked of it until "
                f"`figtrace harvest {self._service}` has succeeded by hand"
            )

    def remember(self, cause: str) -> None:
        write_atomically(self._mark, cause)

    def lift(self) -> None:
        if not self._unattended:
            self._mark.unlink(missing_ok=True)
