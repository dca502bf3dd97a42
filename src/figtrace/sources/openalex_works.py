"""OpenAlex's works."""

from datetime import date

from figtrace.sources.identifiers import arxiv_id, bare_doi, split_version
from figtrace.sources.json_replies import Reply
from figtrace.sources.licences import licence_of_code
from figtrace.sources.listing import Listing, Location, one_line, page_count
from figtrace.sources.record import PaperRecord


class _Location(Reply):
    is_oa: bool = False
    pdf_url: str = ""
    landing_page_url: str = ""
    license: str | None = None
    version: str | None = None


class _Author(Reply):
    display_name: str = ""


class _Authorship(Reply):
    author: _Author = _Author()
    raw_author_name: str = ""


class Work(Reply):
    id: str
    doi: str = ""
    title: str = ""
    publication_date: date | None = None
    language: str | None = None
    is_retracted: bool = False
    cited_by_count: int | None = None
    authorships: tuple[_Authorship, ...] = ()
    biblio: dict[str, str | None] = {}  # noqa: RUF012 (pydantic copies defaults)
    best_oa_location: _Location = _Location()
    locations: tuple[_Location, ...] = ()
    content_urls: dict[str, str | None] = {}  # noqa: RUF012
    abstract_inverted_index: dict[str, list[int]] = {}  # noqa: RUF012


class _Meta(Reply):
    next_cursor: str | None = None


class Works(Reply):
    meta: _Meta
    results: tuple[Work, ...]


def listing_of(work: Work, cached_copy: str | None) -> Listing:
    """`cached_copy` is the address of OpenAlex's own PDF, where that may be used."""
    places = [work.best_oa_location, *work.locations]
    links = [work.doi, *(link for p in places for link in (p.landing_page_url, p.pdf_url))]
    on_arxiv = next(filter(None, map(arxiv_id, links)), None)
    names = (one_line(a.author.display_name or a.raw_author_name) for a in work.authorships)
    record = PaperRecord(
        source="openalex",
        source_id=work.id.rpartition("/")[2],
        title=one_line(work.title),
        authors=tuple(filter(None, names)),
        published=work.publication_date,
        doi=bare_doi(work.doi),
        arxiv_id=on_arxiv and split_version(on_arxiv)[0],
        url=work.doi or work.id,
        language=work.language,
        licence_checked=True,
    )
    words = sorted((at, word) for word, ats in work.abstract_inverted_index.items() for at in ats)
    listing = Listing(
        record,
        abstract=" ".join(word for _, word in words),
        pages=page_count(work.biblio.get("first_page"), work.biblio.get("last_page")),
        citations=work.cited_by_count,
    )
    open_places = [place for place in places if place.is_oa]
    copies = (Location(p.pdf_url, licence_of_code(p.license), p.version) for p in open_places)
    listing.locations = [copy for copy in dict.fromkeys(copies) if copy.address]
    if open_places and cached_copy and work.content_urls.get("pdf"):
        # It does not say which location it copied, so only what they all share is known of it.
        licence = _shared({licence_of_code(place.license) for place in open_places})
        version = _shared({place.version for place in open_places})
        listing.locations.append(Location(cached_copy, licence, version))
    if work.is_retracted:
        listing.unavailable = "retracted", "it is retracted"
    elif not open_places:
        listing.unavailable = "closed", "it is not open access"
    elif not listing.locations:
        listing.unavailable = "no_open_pdf", "OpenAlex knows no open PDF of it"
    return listing


def _shared(values: set[str | None]) -> str | None:
    return values.pop() if len(values) == 1 else None
