"""Licences as addresses and as the short codes of the settings."""

import re

_COMMONS = "https://creativecommons.org"
_DEDICATIONS = {"cc0": "publicdomain/zero/1.0/", "public-domain": "publicdomain/mark/1.0/"}


def licence_of_code(code: str | None) -> str | None:
    """OpenAlex's codes name no version of a licence, so neither does the address."""
    if not code:
        return None
    if code in _DEDICATIONS:
        return f"{_COMMONS}/{_DEDICATIONS[code]}"
    if re.fullmatch(r"cc-by(-nc)?(-sa|-nd)?", code):
        return f"{_COMMONS}/licenses/{code.removeprefix('cc-')}/"
    return f"https://openalex.org/licenses/{code}"


def code_of_licence(address: str | None) -> str | None:
    """None for any licence but those of Creative Commons."""
    path = re.fullmatch(r"https?://(?:www\.)?creativecommons\.org/(.+)", address or "")
    if path and (terms := re.match(r"licenses/(by[a-z-]*)", path[1])):
        return f"cc-{terms[1]}"
    if path and "publicdomain" in path[1]:
        return "cc0" if "/zero" in path[1] else "public-domain"
    return None
