"""OpenAlex, which knows where papers of every publisher and language are open."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

import httpx

from figtrace.sources.arxiv import Arxiv
from figtrace.sources.client import Parameters
from figtrace.sources.download import download_pdf
from figtrace.sources.errors import Blocked, HarvestStopped, NoFile
from figtrace.sources.identifiers import arxiv_id
from figtrace.sources.json_replies import read_json
from figtrace.sources.listing import Listing, Page, Position, Search
from figtrace.sources.openalex_works import Work, Works, listing_of
from figtrace.sources.record import PaperRecord
from figtrace.sources.web import Web

API, CONTENT = "https://api.openalex.org", "https://content.openalex.org"
LARGEST_PAGE = 100


class OpenAlex:
    def __init__(self, web: Web) -> None:
        self._web, self._client, self._arxiv = web, web.service("openalex"), Arxiv(web)
        self._settings, self._key_variable = web.settings.openalex, web.key_variable("openalex")
        self._max_bytes = web.home.settings.limits.max_bytes
        self._refusing: dict[str, str] = {}  # publishers that have blocked us, with their words

    def page(self, search: Search, position: Position) -> Page:
        filters = [
            search.filter,
            "is_oa:" not in (search.filter or "") and "is_oa:true",
            search.since and f"from_publication_date:{search.since}",
            search.until and f"to_publication_date:{search.until}",
        ]
        asked: Parameters = {
            "filter": ",".join(part for part in filters if isinstance(part, str) and part),
            "sort": "publication_date:desc",
            "per_page": min(self._settings.page_size, LARGEST_PAGE),
            "cursor": position.get("cursor", "*"),
            **({"search": search.query} if search.query else {}),
        }
        works = self._client.get(
            self._web.address(API, "/works"),
            asked,
            lambda reply: read_json(reply, Works, self._client, self._key_variable),
        )
        following = works.meta.next_cursor if works.results else None
        listings = [self._listing(work) for work in works.results]
        return Page(listings, {"cursor": following} if following else None)

    def look_up(self, ids: Sequence[str]) -> Iterator[tuple[str, Listing | None]]:
        """One at a time, since single records are free."""

        def read(reply: httpx.Response) -> Listing | None:
            if reply.status_code == 404:
                return None
            return self._listing(read_json(reply, Work, self._client, self._key_variable))

        for wanted in ids:
            path = f"/works/{'doi:' * wanted.startswith('10.')}{quote(wanted)}"
            yield wanted, self._client.get(self._web.address(API, path), {}, read)

    def complete(self, listing: Listing) -> None:
        """A work comes with all that is known of it."""

    def download(self, listing: Listing, target: Path) -> PaperRecord:
        failures = []
        for place in listing.locations:
            try:
                self._fetch(place.address, target)
            except NoFile as error:
                failures.append(error)
            else:
                return listing.record.changed(licence=place.licence, version=place.version)
        tried = [error for error in failures if error.reason != "not_followed"]
        reason = tried[0].reason if tried else "no_open_pdf"
        raise NoFile(reason, "; ".join(dict.fromkeys(map(str, failures))))

    def _fetch(self, address: str, target: Path) -> None:
        if paper := arxiv_id(address):
            self._arxiv.download_id(paper, target)
        elif address.startswith(self._web.address(CONTENT, "/works/")):
            download_pdf(self._client, address, target, self._max_bytes)
        else:
            self._fetch_from_publisher(address, target)

    def _fetch_from_publisher(self, address: str, target: Path) -> None:
        """One publisher's trouble costs its papers, and never the harvest."""
        try:
            url = httpx.URL(address)
            if url.host in self._refusing:
                raise NoFile("no_pdf", self._refusing[url.host])
            retries = min(1, self._web.settings.retries)
            download_pdf(self._web.publisher(url), address, target, self._max_bytes, retries)
        except (httpx.InvalidURL, UnicodeError):
            raise NoFile("not_followed", f"{address[:100]!r} is not an address") from None
        except HarvestStopped as error:
            if isinstance(error, Blocked):
                self._refusing[url.host] = str(error)
            raise NoFile("no_pdf", str(error)) from None

    def _listing(self, work: Work) -> Listing:
        cached = self._web.address(CONTENT, f"/works/{quote(work.id.rpartition('/')[2])}.pdf")
        return listing_of(work, cached if self._settings.cached_pdfs else None)
