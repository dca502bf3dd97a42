"""Great Expectations' Data Docs, made to work with no network.

Its own pages load scripts, styles and a logo from other hosts, and its index is blank without
them. So its renderer writes each validation page, and the style and the index are ours.
"""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from figtrace.store.atomic import write_atomically

_FETCHES = re.compile(r"<(script|style|nav|footer)\b.*?</\1>|<(link|img)\b[^>]*>", re.S)
# The policy also covers a row's text, which the renderer does not always escape.
_HEAD = """<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2433; max-width: 62rem; margin: 2rem auto; }
table { border-collapse: collapse; width: 100%; margin: .5rem 0; }
td, th { border-bottom: 1px solid #dde1e8; padding: .4rem .6rem; text-align: left; }
h1, h5 { font-size: 1.2rem; margin: 1.4rem 0 .4rem; }
.badge { background: #eef1f6; border-radius: 4px; padding: 0 .3rem; }
.text-success::before, .passed { content: "✔"; color: #17803d; }
.text-danger::before, .failed { content: "✘"; color: #c02626; }
.modal, .col-lg-2, .collapse, button, [data-toggle=collapse] { display: none; }
</style>"""
_FAILED = ".failed.html"


def batch_of(page: Path) -> str:
    return page.name.removesuffix(_FAILED).removesuffix(".html")


def write_validation_page(
    folder: Path, suite: str, batch: str, outcome: Any, breaches: Sequence[str]
) -> None:
    from great_expectations.core import RunIdentifier
    from great_expectations.render.renderer import ValidationResultsPageRenderer

    outcome.meta["run_id"] = RunIdentifier(run_name=batch)
    for result in outcome.results:
        result.result = result.to_json_dict()["result"]  # the renderer cannot print numpy's numbers
    page = _view().render(ValidationResultsPageRenderer().render(outcome))
    lead = f'<a href="../index.html">All checks</a><h1>{escape(suite)}: {escape(batch)}</h1>'
    lead += "".join(f'<p class="failed">{escape(breach)}</p>' for breach in breaches)
    page = _FETCHES.sub("", page).replace("<head>", f"<head>{_HEAD}", 1)
    passed, failed = folder / suite / f"{batch}.html", folder / suite / f"{batch}{_FAILED}"
    write_atomically(failed if breaches else passed, page.replace("<body>", f"<body>{lead}", 1))
    (passed if breaches else failed).unlink(missing_ok=True)
    write_index(folder)


@cache
def _view() -> Any:
    """One for all pages: compiling its templates takes longer than a validation."""
    from great_expectations.render.view import DefaultJinjaPageView

    return DefaultJinjaPageView()


def write_index(folder: Path) -> None:
    pages = sorted(folder.glob("*/*.html"), key=lambda page: page.stat().st_mtime, reverse=True)
    rows = []
    for page in pages:
        status = "failed" if page.name.endswith(_FAILED) else "passed"
        link = quote(f"{page.parent.name}/{page.name}")
        rows.append(
            f'<tr><td class="{status}">{status}<td><a href="{link}">{escape(page.parent.name)}</a>'
            f"<td>{escape(batch_of(page))}"
        )
    write_atomically(
        folder / "index.html",
        f"<!doctype html>{_HEAD}<title>Data Docs</title><h1>Data Docs</h1>"
        "<p>Every validation by Great Expectations, newest first."
        f"<table><tr><th>Status<th>Suite<th>Batch{''.join(rows)}</table>",
    )
