"""The HTML page, with the styles and scripts of this package inside it."""

import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment

FORMAT = 1
_PACKAGE = files("figtrace.report")
# In the order of the cascade.
_STYLES = ("theme", "frame", "controls", "gallery", "figure", "stage", "claims", "listings")
# They share one scope, and each uses at load only what stands before it.
_SCRIPTS = (
    *("dom", "wording", "catalogue", "search", "route", "controls", "card", "gallery"),
    *("graph", "stage", "evidence", "claim-lists", "context", "figure"),
    *("summary", "listings", "section", "app"),
)


def render_page(title: str, data: Mapping[str, Any]) -> str:
    """`data` goes into the page as JSON blocks by id; the one called `catalogue` is required."""
    script = "\n".join(_read(f"scripts/{name}.js") for name in _SCRIPTS)
    template = Environment(autoescape=True).from_string(_read("page.html"))
    return template.render(
        format=FORMAT,
        title=title,
        style="\n".join(_read(f"styles/{name}.css") for name in _STYLES),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        blocks={name: to_json(contents) for name, contents in data.items()},
    )


def to_json(contents: Any) -> str:
    """JSON that is safe inside a script element, since no `<` is left to end it."""
    return json.dumps(contents, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def png_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _read(name: str) -> str:
    return _PACKAGE.joinpath(name).read_text(encoding="utf-8")
