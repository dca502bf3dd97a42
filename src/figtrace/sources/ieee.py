"""IEEE Xplore's API. It gives no PDFs and its site may not be scraped, so OpenAlex finds them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from figtrace.sources.client import Parameters
from figtrace.sources.identifiers import bare_doi
from figtrace.sources.json_replies import Reply, read_json
from figtrace.sources.listing import Listing, Page, Position, Search, one_line, page_count
from figtrace.sources.openalex import OpenAlex
from figtrace.sources.record import PaperRecord
from figtrace.sources.web import Web

API = "https://ieeexploreapi.ieee.org"
LARGEST_PAGE = 200
_OPEN = re.compile(r"CCBY|OPEN_ACCESS\b")  # any other access type counts as closed
_LICENCE = re.compile(r"https?://creativecommons\.org/licenses/[a-z-]+/[\d.]+/")


class _Author(Reply):
    full_name: str = ""


class _Authors(Reply):
    authors: tuple[_Author, ...] = ()


class _Article(Reply):
    article_number: str = ""
    title: str = ""
    abstract: str = ""
    authors: _Authors = _Authors()
    access_type: str = ""
    doi: str = ""
    html_url: str | None = None
    start_page: str = ""
    end_page: str = ""
    citing_paper_count: int | None = None


class _Articles(Reply):
    total_records: int
    articles: tuple[_Article, ...] = ()


class Ieee:
    def __init__(self, web: Web) -> None:
        self._web, self._client, self._openalex = web, web.service("ieee"), OpenAlex(web)

    def page(self, search: Search, position: Position) -> Page:
        start = position.get("start", 1)
        found = self._articles(
            {
                "querytext": search.query or "",
                "open_access": "True",
                "start_record": start,
                "max_records": min(self._web.settings.ieee.page_size, LARGEST_PAGE),
                "sort_field": "article_number",
                "sort_order": "desc",
                **({"start_year": search.since.year} if search.since else {}),
                **({"end_year": search.until.year} if search.until else {}),
            }
        )
        following = start + len(found.articles)
        listings = [_listing(article) for article in found.articles if article.article_number]
        more = found.articles and following <= found.total_records
        return Page(listings, {"start": following} if more else None)

    def look_up(self, ids: Sequence[str]) -> Iterator[tuple[str, Listing | None]]:
        for wanted in ids:
            found = self._articles({"article_number" if wanted.isdecimal() else "doi": wanted})
            named = (a for a in found.articles if wanted in (a.article_number, bare_doi(a.doi)))
            yield wanted, next(map(_listing, named), None)

    def complete(self, listing: Listing) -> None:
        record = listing.record
        work = next(self._openalex.look_up([record.doi]))[1] if record.doi else None
        if work is None:
            listing.unavailable = "no_open_pdf", "OpenAlex, which finds the PDF, does not know it"
            return
        listing.unavailable = work.unavailable
        listing.record = record.changed(
            **work.record.model_dump(include={"published", "language", "arxiv_id"})
        )
        # IEEE's licence is that of the published version, and not of an author's manuscript.
        listing.locations = [
            place._replace(licence=record.licence)
            if place.version == "publishedVersion" and not place.licence
            else place
            for place in work.locations
        ]

    def download(self, listing: Listing, target: Path) -> PaperRecord:
        return self._openalex.download(listing, target)

    def _articles(self, asked: Parameters) -> _Articles:
        return self._client.get(
            self._web.address(API, "/api/v1/search/articles"),
            {**asked, "format": "json"},
            lambda reply: read_json(reply, _Articles, self._client, self._web.key_variable("ieee")),
        )


def _listing(article: _Article) -> Listing:
    licence = _LICENCE.search(article.access_type)
    record = PaperRecord(
        source="ieee",
        source_id=article.article_number,
        title=one_line(article.title),
        authors=tuple(one_line(author.full_name) for author in article.authors.authors),
        doi=bare_doi(article.doi),
        url=article.html_url,
        licence=licence[0] if licence else None,
        licence_checked=True,
    )
    return Listing(
        record,
        abstract=article.abstract,
        pages=page_count(article.start_page, article.end_page),
        citations=article.citing_paper_count,
        unavailable=None
        if _OPEN.match(article.access_type)
        else ("closed", "it is not open access"),
    )
