"""The list of every file that the home took in, and of those that were removed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from figtrace.diagram import Record
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.twins import BothDamaged, read_either, twin_of, write_twice

Origin = Literal["input", "inbox", "sample"]


class AddedFile(Record):
    paper_id: str | None = None
    source: str
    path: str
    origin: Origin
    bytes: int = 0
    modified_ns: int = 0
    replaced: bool = False  # its path has held other content since
    cause: str | None = None  # why it could not be taken in
    message: str | None = None

    @property
    def identity(self) -> str:
        """Its content or, where that could not be taken in, its place and what was wrong."""
        return self.paper_id or f"{self.cause} {self.path}"

    def original(self, home: Home) -> Path:
        """The home's copy. It keeps its suffix, which says whether it is meant as a PDF."""
        assert self.paper_id
        suffix = Path(self.source).suffix.lower()[:8]
        return originals_folder(home, self.paper_id) / f"{self.paper_id}{suffix}"

    def is_kept_whole(self, home: Home) -> bool:
        try:
            return self.original(home).stat().st_size == self.bytes
        except FileNotFoundError:
            return False


class FileList(BaseModel):
    format: Literal[1] = 1
    files: list[AddedFile] = []  # oldest first
    removed: list[AddedFile] = []  # remembered, so that they do not come back by themselves


def originals_folder(home: Home, paper_id: str) -> Path:
    return home.store / "originals" / paper_id[:2]


def _file(home: Home) -> Path:
    return home.store / "files.json"


def read_file_list(home: Home) -> FileList:
    try:
        return read_either(_file(home), FileList)
    except BothDamaged as error:
        raise UsageError(
            f"{_file(home)}: is damaged, and so is {twin_of(_file(home)).name}; delete both and "
            f"add the papers again; copies are in {home.store / 'originals'}"
        ) from error


@contextmanager
def editing_file_list(home: Home) -> Iterator[FileList]:
    with home.lock("intake"):
        listing = read_file_list(home)
        yield listing
        write_twice(_file(home), listing.model_dump_json())


def added_files(home: Home) -> list[AddedFile]:
    """Oldest first."""
    return read_file_list(home).files


def papers_of(files: Sequence[AddedFile]) -> dict[str, AddedFile]:
    """Each distinct content, with the file that first brought it."""
    papers: dict[str, AddedFile] = {}
    for file in files:
        if file.paper_id:
            papers.setdefault(file.paper_id, file)
    return papers
