"""Taking files into the home, each content once, and the list of all that were taken."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from figtrace.diagram import Record
from figtrace.documents.errors import BadInput, file_ends
from figtrace.papers.inputs import as_text, find_inputs
from figtrace.settings import UsageError, bundled
from figtrace.store.atomic import atomic_path, write_atomically
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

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

    def original(self, home: Home) -> Path:
        """The home's copy. It keeps its suffix, which says whether it is meant as a PDF."""
        assert self.paper_id
        suffix = Path(self.source).suffix.lower()[:8]
        return home.store / "originals" / self.paper_id[:2] / f"{self.paper_id}{suffix}"


class _FileList(BaseModel):
    format: Literal[1] = 1
    files: list[AddedFile] = []


def added_files(home: Home) -> list[AddedFile]:
    """Oldest first."""
    listing = home.store / "files.json"
    try:
        return _FileList.model_validate_json(listing.read_bytes()).files
    except FileNotFoundError:
        return []
    except ValidationError as error:
        remedy = f"delete it and add the papers again; copies are in {home.store / 'originals'}"
        raise UsageError(f"{listing}: is damaged; {remedy}") from error


def papers_of(files: Sequence[AddedFile]) -> dict[str, AddedFile]:
    """Each distinct content, with the file that first brought it."""
    papers: dict[str, AddedFile] = {}
    for file in files:
        if file.paper_id:
            papers.setdefault(file.paper_id, file)
    return papers


def take_in(home: Home, inputs: Sequence[Path] = ()) -> list[AddedFile]:
    """Adds the inputs and the inbox, or the samples where there is nothing else; gives those."""
    offered: list[tuple[Path, Origin]] = [(file, "input") for file in find_inputs(inputs)]
    offered += [(file, "inbox") for file in find_inputs([home.inbox])]
    with home.lock("intake"):
        files = added_files(home)
        if not offered and not papers_of(files):
            offered = [(file, "sample") for file in find_inputs([bundled("samples", "papers")])]
        latest, papers = {file.path: file for file in files if not file.replaced}, papers_of(files)
        taken = []
        for path, origin in offered:
            before = latest.get(as_text(path.absolute()))
            taken.append(_take(home, path.absolute(), origin, before, papers))
        listing = _FileList(files=_merged(files, taken))
        write_atomically(home.store / "files.json", listing.model_dump_json())
    return taken


def _merged(files: Sequence[AddedFile], taken: Sequence[AddedFile]) -> list[AddedFile]:
    """A path's earlier content stays in the home. An earlier refusal has nothing to keep."""
    paths = {file.path for file in taken}
    listed = {}
    for file in files:
        if file.path not in paths:
            listed[file.path, file.paper_id] = file
        elif file.paper_id:
            listed[file.path, file.paper_id] = file.model_copy(update={"replaced": True})
    return list((listed | {(file.path, file.paper_id): file for file in taken}).values())


def _take(
    home: Home, path: Path, origin: Origin, before: AddedFile | None, papers: dict[str, AddedFile]
) -> AddedFile:
    file = AddedFile(source=as_text(path.name), path=as_text(path), origin=origin)
    try:
        file_ends(path, home.settings.limits)
    except BadInput as error:
        return file.model_copy(update={"cause": error.cause, "message": error.message})
    stat = path.stat()
    stamp = {"bytes": stat.st_size, "modified_ns": stat.st_mtime_ns}
    unchanged = before is not None and before.model_dump(include=set(stamp)) == stamp
    paper_id = (before and unchanged and before.paper_id) or file_sha256(path)
    file = file.model_copy(update=stamp | {"paper_id": paper_id})
    copy = papers.setdefault(paper_id, file).original(home)
    if not copy.exists() or copy.stat().st_size != stat.st_size:
        with atomic_path(copy) as draft:
            shutil.copyfile(path, draft)
    return file
