"""What every source takes and gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from figtrace.sources.record import PaperRecord

Position = dict[str, Any]  # a place in a search's results, as JSON; empty at the start


class Search(NamedTuple):
    query: str | None
    filter: str | None = None  # OpenAlex only
    since: date | None = None
    until: date | None = None
    limit: int | None = None


class Location(NamedTuple):
    """An open copy. Its licence and version hold for this address only."""

    address: str
    licence: str | None
    version: str | None


@dataclass
class Listing:
    """A paper as a service lists it. None means that the service does not say."""

    record: PaperRecord
    abstract: str = ""
    comment: str = ""
    pages: int | None = None
    figures: int | None = None
    citations: int | None = None
    pinned: bool = False  # this very version was asked for
    unavailable: tuple[str, str] | None = None  # the reason, as a code and in words
    locations: list[Location] = field(default_factory=list)


class Page(NamedTuple):
    listings: list[Listing]
    following: Position | None  # None after the last page


class Source(Protocol):
    def page(self, search: Search, position: Position) -> Page:
        """Newest first."""

    def look_up(self, ids: Sequence[str]) -> Iterator[tuple[str, Listing | None]]:
        """Each id, with None where the service does not know it."""

    def complete(self, listing: Listing) -> None:
        """Adds what costs a request of its own, such as the licence."""

    def download(self, listing: Listing, target: Path) -> PaperRecord:
        """The record of the copy that was written to `target`. Raises `NoFile`."""


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def page_count(first: object, last: object) -> int | None:
    numbered = str(first).isdecimal() and str(last).isdecimal()
    count = int(str(last)) - int(str(first)) + 1 if numbered else 0
    return count if count > 1 else None  # early access and article numbers read "1-1"
