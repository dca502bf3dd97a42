"""Licences, between their codes and their addresses."""

import re
from collections.abc import Collection

UNKNOWN, CLOSED, OWN = "unknown", "closed", "own"
_COMMONS = "https://creativecommons.org"
_ADDRESSES = {
    "cc0": f"{_COMMONS}/publicdomain/zero/1.0/",
    "public-domain": f"{_COMMONS}/publicdomain/mark/1.0/",
    "apache-2.0": "https://www.apache.org/licenses/LICENSE-2.0",
    "mit": "https://opensource.org/license/mit",
}
_CODE = re.compile(r"cc-(by[a-z-]*?)(?:-(\d\.\d))?")
_ADDRESS = re.compile(r"https?://(?:www\.)?creativecommons\.org/(licenses|publicdomain)/([a-z-]+)")


def code_of(address: str | None) -> str:
    """Whatever is not recognised is closed, such as arXiv's own licence."""
    if not address:
        return UNKNOWN
    if not (match := _ADDRESS.match(address.lower())):
        named = address.removeprefix("https://openalex.org/licenses/")
        return named if named in _ADDRESSES else CLOSED
    if "publicdomain" in match.groups():
        return "cc0" if match[2] == "zero" else "public-domain"
    version = re.match(r"/(\d\.\d)", address[match.end() :])
    return f"cc-{match[2]}" + (f"-{version[1]}" if version else "")


def address_of(code: str) -> str | None:
    if match := _CODE.fullmatch(code):
        return f"{_COMMONS}/licenses/{'/'.join(filter(None, match.groups()))}/"
    return _ADDRESSES.get(code)


def is_allowed(code: str, allowed: Collection[str]) -> bool:
    """A Creative Commons code without a version allows every version."""
    match = _CODE.fullmatch(code)
    return code in allowed or (match is not None and f"cc-{match[1]}" in allowed)
