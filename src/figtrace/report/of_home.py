"""The report on what a home has published."""

from pathlib import Path
from typing import NamedTuple

from figtrace.report.folder import write_report
from figtrace.report.section import ReportSection
from figtrace.store.atomic import write_atomically
from figtrace.store.database import open_database
from figtrace.store.documents import select, stored_documents
from figtrace.store.home import Home


class _Failure(NamedTuple):
    source: str
    cause: str
    message: str


def keep_section(home: Home, section: ReportSection) -> None:
    """Another asset group's page, which every later report of this home will hold."""
    write_atomically(home.store / "sections" / f"{section.name}.json", section.model_dump_json())


def write_home_report(home: Home) -> Path:
    with home.lock("report"):  # several asset groups write it, perhaps at once
        return _write(home)


def _write(home: Home) -> Path:
    kept = sorted((home.store / "sections").glob("*.json"))
    sections = [ReportSection.model_validate_json(file.read_bytes()) for file in kept]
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
