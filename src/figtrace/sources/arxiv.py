"""arXiv, by its query API."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

import httpx

from figtrace.settings import UsageError
from figtrace.sources.arxiv_feed import Feed, parse_feed
from figtrace.sources.arxiv_oai import Oai
from figtrace.sources.client import Parameters
from figtrace.sources.download import download_pdf
from figtrace.sources.errors import GaveUp, HarvestStopped, NoFile, TryAgain
from figtrace.sources.listing import Listing, Page, Position, Search
from figtrace.sources.record import PaperRecord
from figtrace.sources.web import Web

EXPORT = "https://export.arxiv.org"
RESULT_CAP = 10_000  # where the server stops, whatever its manual says
LARGEST_PAGE = 2_000
IDS_IN_A_REQUEST = 100
EMPTY_PAGE_RETRIES = 2  # an empty first page looks the same whether it is true or false
_DAWN, _DUSK = "199101010000", "209912312359"


class Arxiv:
    def __init__(self, web: Web) -> None:
        self._web, self._client = web, web.service("arxiv")
        self._oai = Oai(self._client, web.address("https://oaipmh.arxiv.org", "/oai"))
        self._page_size = min(web.settings.arxiv.page_size, LARGEST_PAGE)

    def page(self, search: Search, position: Position) -> Page:
        """A position is an offset among the papers submitted up to the minute `before`."""
        start, before = position.get("start", 0), position.get("before")
        asked: Parameters = {
            "search_query": _dated_query(search, before),
            "start": start,
            "max_results": min(self._page_size, RESULT_CAP - start),
            "sortBy": "submittedDate",
            "sortOrder": "descending",
        }
        try:
            feed = self._feed(asked, holds_some=bool(before) and not start)
        except GaveUp as error:
            # The cap is said to show as a 500, and may be lower than is known.
            if "answered 500" in str(error) and position.get("oldest") not in (None, before):
                return Page([], {"before": position["oldest"]})
            raise
        end, oldest = start + feed.entries, feed.oldest and f"{feed.oldest:%Y%m%d%H%M}"
        if not feed.entries or (feed.total is not None and 0 < feed.total <= end):
            return Page(feed.listings, None)
        if feed.total is None and feed.entries < int(asked["max_results"]):
            return Page(feed.listings, None)
        if end < RESULT_CAP:
            return Page(feed.listings, {"start": end, "before": before, "oldest": oldest})
        if oldest in (None, before):
            raise HarvestStopped(f"over {RESULT_CAP:,} results cannot be split by their dates")
        return Page(feed.listings, {"before": oldest})

    def look_up(self, ids: Sequence[str]) -> Iterator[tuple[str, Listing | None]]:
        for first in range(0, len(ids), IDS_IN_A_REQUEST):
            batch = ids[first : first + IDS_IN_A_REQUEST]
            asked: Parameters = {"id_list": ",".join(batch), "max_results": len(batch)}
            listings = self._feed(asked).listings
            listings.sort(key=lambda listing: int((listing.record.version or "v0")[1:]))
            latest = {listing.record.source_id: listing for listing in listings}
            pinned = {_versioned(listing.record): listing for listing in listings}
            for wanted in batch:
                if listing := latest.get(wanted) or pinned.get(wanted):
                    listing.pinned = wanted not in latest
                yield wanted, listing

    def complete(self, listing: Listing) -> None:
        if terms := self._oai.terms(listing.record):
            listing.record = listing.record.changed(licence=terms.licence, licence_checked=True)
            if terms.withdrawn:
                listing.unavailable = "withdrawn", "this version is withdrawn"

    def download(self, listing: Listing, target: Path) -> PaperRecord:
        try:
            self.download_id(_versioned(listing.record), target)
        except NoFile as error:
            # The feed links a PDF even for a withdrawn version, and only its comment tells.
            if error.reason in ("no_pdf", "not_pdf") and "withdraw" in listing.comment.lower():
                raise NoFile("withdrawn", self._client.quoted(listing.comment)) from error
            raise
        return listing.record

    def download_id(self, paper: str, target: Path) -> None:
        address = self._web.address(EXPORT, f"/pdf/{paper}")
        download_pdf(self._client, address, target, self._web.home.settings.limits.max_bytes)

    def _feed(self, asked: Parameters, holds_some: bool = False) -> Feed:
        """The first page after a split `holds_some`: at least the paper that it was split at."""
        empty_pages = count()
        doubts = min(EMPTY_PAGE_RETRIES, self._web.settings.retries)

        def read(reply: httpx.Response) -> Feed:
            if not reply.is_success and reply.status_code != 400:
                raise HarvestStopped(f"{self._client.name} answered {reply.status_code}")
            feed = parse_feed(reply.read())
            if feed.error or not reply.is_success:
                reason = self._client.quoted(feed.error or "it gives no reason")
                raise UsageError(f"{self._client.name} refuses the request: {reason}")
            credible = not holds_some and _may_be_empty(feed, int(asked.get("start", 0)))
            if not feed.entries and (next(empty_pages) < doubts or not credible):
                raise TryAgain("sent an empty page")
            return feed

        return self._client.get(self._web.address(EXPORT, "/api/query"), asked, read)


def _may_be_empty(feed: Feed, start: int) -> bool:
    """Results can dwindle between two pages. A false page claims more of them, or none at all."""
    return 0 < (feed.total or 0) <= start if start else not feed.total


def _dated_query(search: Search, before: str | None) -> str:
    query = search.query or ""
    if re.search(r"\blastUpdatedDate:", query):
        raise UsageError("arXiv reads lastUpdatedDate as submittedDate; write that, if you mean it")
    if not (search.since or search.until or before):
        return query
    first = f"{search.since:%Y%m%d}0000" if search.since else _DAWN
    last = before or (f"{search.until:%Y%m%d}2359" if search.until else _DUSK)
    return f"({query}) AND submittedDate:[{first} TO {last}]"


def _versioned(record: PaperRecord) -> str:
    return record.source_id + (record.version or "")
