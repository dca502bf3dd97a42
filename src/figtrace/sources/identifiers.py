"""Each service's ids, from the forms in which people paste them."""

import re
from urllib.parse import unquote

from figtrace.settings.harvest import SourceName

_MONTH = r"(?:0[1-9]|1[0-2])"
_ARXIV = re.compile(
    r"(?:arxiv:\s*|(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/)?"
    rf"(?:(?P<new>(?:0[7-9]|1[0-4]){_MONTH}\.\d{{4}}|(?:1[5-9]|[2-9]\d){_MONTH}\.\d{{5}})"
    rf"|(?P<archive>[a-z]+(?:-[a-z]+)?)(?:\.[a-z-]+)?/(?P<old>\d\d{_MONTH}\d{{3}}))"
    r"(?P<version>v[1-9]\d*)?(?:\.pdf|/)?(?:[?#]\S*| \[[\w.-]+\])?",
    re.I | re.A,
)
_ARXIV_DOI = "10.48550/arxiv."
_DOI = re.compile(r"(?:doi:\s*|(?:https?://)?(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.I)
_OPENALEX = re.compile(r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:works/)?)?(W\d+)", re.I | re.A)
_IEEE = re.compile(
    r"(?:(?:https?://)?ieeexplore\.ieee\.org/(?:(?:abstract/)?document/|\S*arnumber=))?"
    r"(\d{1,9})(?:[/&?#]\D\S*|/|\.0)?",  # pandas writes a column with gaps as floats
    re.A,
)

EXAMPLES = {
    "arxiv": "an arXiv id, such as 2301.00236, 2301.00236v2 or quant-ph/0201082",
    "openalex": "an OpenAlex id or a DOI, such as W4327510205 or 10.1109/5.771073",
    "ieee": "an IEEE article number or a DOI, such as 9568778 or 10.1109/5.771073",
}


def canonical_id(source: SourceName, text: str) -> str | None:
    """None where the text is no id of that source."""
    if source == "arxiv":
        return arxiv_id(text)
    match = (_OPENALEX if source == "openalex" else _IEEE).fullmatch(text.strip())
    return match[1].upper() if match else bare_doi(text)


def arxiv_id(text: str) -> str | None:
    """With its version, if it has one."""
    match = _ARXIV.fullmatch((bare_doi(text) or text.strip()).removeprefix(_ARXIV_DOI))
    if not match:
        return None
    bare = match["new"] or f"{match['archive']}/{match['old']}"
    return (bare + (match["version"] or "")).lower()


def split_version(versioned: str) -> tuple[str, str | None]:
    match = re.fullmatch(r"(.+\d)(v\d+)", versioned)
    return (match[1], match[2]) if match else (versioned, None)


def bare_doi(text: str | None) -> str | None:
    match = _DOI.fullmatch(unquote(text or "").strip())
    return match[1].lower() if match else None
