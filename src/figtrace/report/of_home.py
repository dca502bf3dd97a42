"""The report on what a home has published."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from figtrace.report.files import clear_unlisted
from figtrace.report.folder import write_report
from figtrace.report.section import ReportSection
from figtrace.store.atomic import write_atomically
from figtrace.store.database import open_database
from figtrace.store.documents import select, stored_documents
from figtrace.store.home import Home

_log = logging.getLogger(__name__)


class _Failure(NamedTuple):
    source: str
    cause: str
    message: str


def keep_section(home: Home, section: ReportSection) -> None:
    """Another asset group's page, which every later report of this home will hold."""
    write_atomically(home.store / "sections" / f"{section.name}.json", section.model_dump_json())


def write_home_report(home: Home, spare_last: bool = True) -> Path:
    """Without `spare_last`, the files that only the page before needed go at once."""
    with home.lock("report"):  # several asset groups write it, perhaps at once
        page = _write(home)
        if not spare_last:
            clear_unlisted(home.report)
        return page


def _kept_sections(home: Home) -> Iterator[ReportSection]:
    for file in sorted((home.store / "sections").glob("*.json")):
        try:
            yield ReportSection.model_validate_json(file.read_bytes())
        except ValidationError:
            _log.warning("%s is damaged; its page is left out until it is built again", file)


def _write(home: Home) -> Path:
    sections = list(_kept_sections(home))
    docs = home.data_docs / "index.html"
    data_docs = docs if docs.exists() else None
    if not home.database.exists():
        return write_report(home.report, [], lambda figure: None, [], sections, data_docs)
    with open_database(home) as database:
        crops = dict(database.execute("SELECT figure_id, picture FROM figures").fetchall())
        failures = select(database, "SELECT source, cause, message FROM failures ORDER BY ALL")
        return write_report(
            home.report,
            stored_documents(database),
            lambda figure: home.path / crops[figure.id],
            [_Failure(**row) for row in failures],
            sections,
            data_docs,
        )
