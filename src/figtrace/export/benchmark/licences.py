"""A release's licence codes, which add versions and a few names to those of a harvest."""

import re
from collections.abc import Collection

from figtrace.sources.licences import code_of_licence, licence_of_code

UNKNOWN, CLOSED, OWN = "unknown", "closed", "own"
_SOFTWARE = {
    "apache-2.0": "https://www.apache.org/licenses/LICENSE-2.0",
    "mit": "https://opensource.org/license/mit",
}
_COMMONS = re.compile(r"(cc-by[a-z-]*?|cc0|public-domain)(?:-(\d\.\d))?")


def code_of(address: str | None) -> str:
    """Whatever is not recognised is closed, such as arXiv's own licence."""
    if not address:
        return UNKNOWN
    if code := code_of_licence(address):
        version = re.search(r"/licenses/by[a-z-]*/(\d\.\d)", address)
        return f"{code}-{version[1]}" if version else code
    return next((code for code in _SOFTWARE if licence_of_code(code) == address), CLOSED)


def address_of(code: str) -> str | None:
    if match := _COMMONS.fullmatch(code):
        return f"{licence_of_code(match[1])}{match[2] + '/' if match[2] else ''}"
    return _SOFTWARE.get(code)


def is_allowed(code: str, allowed: Collection[str]) -> bool:
    """A Creative Commons code without a version allows every version."""
    match = _COMMONS.fullmatch(code)
    return code in allowed or (match is not None and match[1] in allowed)
