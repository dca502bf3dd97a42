"""The Atom feed of arXiv's query API."""

import re
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from figtrace.sources.errors import TryAgain
from figtrace.sources.identifiers import bare_doi, split_version
from figtrace.sources.listing import Listing, one_line
from figtrace.sources.record import PaperRecord

_SPACES = {
    "": "http://www.w3.org/2005/Atom",
    "opensearch": "http://a9.com/-/spec/opensearch/1.1/",
    "arxiv": "http://arxiv.org/schemas/atom",
}
_ID = re.compile(r"/abs/((?:[\w.-]+/)?\d[\w.]*)$", re.A)


class Feed(NamedTuple):
    total: int | None
    entries: int  # with those that have no usable id, since they too take a place
    listings: list[Listing]
    oldest: datetime | None  # when the last entry was first submitted
    error: str | None


def parse_xml(content: bytes) -> Element:
    try:
        return fromstring(content)
    except (ParseError, ValueError, LookupError):
        raise TryAgain("sent a reply that is not XML" if content else "sent nothing") from None


def parse_feed(content: bytes) -> Feed:
    root = parse_xml(content)
    if root.tag != f"{{{_SPACES['']}}}feed":
        raise TryAgain("sent a reply that is not an Atom feed")
    entries, total = root.findall("entry", _SPACES), _text(root, "opensearch:totalResults")
    errors = [_text(entry, "summary") for entry in entries if "/api/errors" in _text(entry, "id")]
    return Feed(
        total=int(total) if total.isdecimal() else None,
        entries=len(entries),
        listings=[listing for entry in entries if (listing := _listing(entry))],
        oldest=_submitted(entries[-1]) if entries else None,
        error=errors[0] if errors else None,
    )


def _listing(entry: Element) -> Listing | None:
    if not (found := _ID.search(_text(entry, "id"))):
        return None
    paper, version = split_version(found[1])
    submitted, comment = _submitted(entry), _text(entry, "arxiv:comment")
    tags = entry.findall("arxiv:primary_category", _SPACES) + entry.findall("category", _SPACES)
    record = PaperRecord(
        source="arxiv",
        source_id=paper,
        version=version,
        title=_text(entry, "title"),
        authors=tuple(one_line(name.text) for name in entry.findall("author/name", _SPACES)),
        published=submitted.date() if submitted else None,
        doi=bare_doi(_text(entry, "arxiv:doi").partition(" ")[0]),  # errata follow the first
        arxiv_id=paper,
        url=f"https://arxiv.org/abs/{found[1]}",
        categories=tuple(dict.fromkeys(term for tag in tags if (term := tag.get("term")))),
    )
    return Listing(
        record,
        abstract=_text(entry, "summary"),
        comment=comment,
        pages=_counted(comment, "pages?|pp"),
        figures=_counted(comment, "fig(?:ure)?s?"),
    )


def _text(element: Element, path: str) -> str:
    return one_line(element.findtext(path, namespaces=_SPACES))


def _submitted(entry: Element) -> datetime | None:
    try:
        return datetime.fromisoformat(_text(entry, "published"))
    except ValueError:
        return None


def _counted(comment: str, noun: str) -> int | None:
    """From remarks such as "9+3 pages, no figures". The largest, since "v2: 1 figure added"."""
    found = re.findall(rf"\b(no|\d+(?: ?\+ ?\d+)*) ?(?:{noun})\b", comment, re.I)
    return max((sum(map(int, re.findall(r"\d+", count))) for count in found), default=None)
