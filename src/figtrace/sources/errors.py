"""What can go wrong with a service, by how much it ends: a try, a paper or the harvest."""


class TryAgain(Exception):
    """This reply is unusable, and the next may not be."""

    def __init__(self, what: str, pause: float | None = None) -> None:
        super().__init__(what)
        self.pause = pause


class NoFile(Exception):
    """This paper cannot be had. `reason` is a short code for tables."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class HarvestStopped(Exception):
    """The harvest cannot go on now. What it has fetched is kept, and it can be resumed."""


class GaveUp(HarvestStopped):
    """Every try at one request failed."""


class Blocked(HarvestStopped):
    """The service refuses this client, and must not be asked again."""
