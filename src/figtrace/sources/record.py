"""What a service says about a paper, and what became of it."""

from datetime import date
from typing import Literal

from figtrace.diagram import Record
from figtrace.settings.harvest import SourceName

Status = Literal["harvested", "skipped", "failed"]


class PaperRecord(Record):
    format: Literal[1] = 1
    source: SourceName
    source_id: str  # without a version
    version: str | None = None  # "v2" on arXiv; elsewhere such as "publishedVersion"
    title: str = ""
    authors: tuple[str, ...] = ()
    published: date | None = None
    doi: str | None = None  # bare and in lower case
    arxiv_id: str | None = None
    url: str | None = None  # the page for people
    licence: str | None = None  # a URL
    licence_checked: bool = False  # with no licence: the service was asked, and names none
    language: str | None = None
    categories: tuple[str, ...] = ()
    status: Status = "skipped"
    reason: str | None = None  # a short code, unless it was harvested
    message: str | None = None
    paper_id: str | None = None  # the file's SHA-256, where it was harvested
    file: str | None = None  # where that was put, relative to the home

    @property
    def name(self) -> str:
        return f"{self.source} {self.source_id}"

    def changed(self, **fields: object) -> "PaperRecord":
        return self.model_copy(update=fields)
