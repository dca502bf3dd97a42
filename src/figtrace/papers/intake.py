"""Taking files into the home, each content once."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from figtrace.documents.errors import BadInput, file_ends
from figtrace.papers.file_list import (
    AddedFile,
    FileList,
    Origin,
    added_files,
    editing_file_list,
    papers_of,
)
from figtrace.papers.inputs import as_text, find_inputs
from figtrace.settings import bundled
from figtrace.sources.arrivals import has_arrived
from figtrace.sources.catalogue import paper_records
from figtrace.store.atomic import atomic_path
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

__all__ = ["added_files", "offer_files", "papers_of", "take_in"]

Offer = tuple[Path, Origin]


def take_in(home: Home, inputs: Sequence[Path] = (), quiet_seconds: float = 0) -> list[AddedFile]:
    """Adds the inputs and the inbox, or the samples where there never was a paper; gives those.

    Files in the inbox that changed within `quiet_seconds` are left for a later run.
    """
    inbox = find_inputs([home.inbox])
    offered: list[Offer] = [(file, "input") for file in find_inputs(inputs)]
    offered += [
        (file, "inbox") for file in inbox if not quiet_seconds or has_arrived(file, quiet_seconds)
    ]
    with editing_file_list(home) as listing:
        if not (
            offered or inbox or papers_of(listing.files) or listing.removed or paper_records(home)
        ):
            offered = [(file, "sample") for file in find_inputs([bundled("samples", "papers")])]
        taken = _add(home, listing, offered)
        _restore_originals(home, listing.files)
    return taken


def offer_files(home: Home, offered: Sequence[Offer]) -> list[AddedFile]:
    """Adds just these, and gives those taken. A removed paper returns only as an `input`."""
    with editing_file_list(home) as listing:
        return _add(home, listing, offered)


def _add(home: Home, listing: FileList, offered: Sequence[Offer]) -> list[AddedFile]:
    latest = {file.path: file for file in [*listing.removed, *listing.files] if not file.replaced}
    papers, removed = papers_of(listing.files), {file.identity for file in listing.removed}
    taken = []
    for path, origin in offered:
        file = _identified(home, path.absolute(), origin, latest.get(as_text(path.absolute())))
        if file.identity in removed and origin != "input":
            continue
        removed.discard(file.identity)
        if file.paper_id:
            first = papers.get(file.paper_id, file)
            if first.is_kept_whole(home) or _copied(path, first, home):
                papers[file.paper_id] = first
            else:
                file = _refused(file, BadInput("unreadable", "the file changed while it was read"))
        taken.append(file)
    listing.files = _merged(listing.files, taken)
    listing.removed = [file for file in listing.removed if file.identity in removed]
    return taken


def _identified(home: Home, path: Path, origin: Origin, before: AddedFile | None) -> AddedFile:
    file = AddedFile(source=as_text(path.name), path=as_text(path), origin=origin)
    try:
        file_ends(path, home.settings.limits)
    except BadInput as error:
        return _refused(file, error)
    stat = path.stat()
    stamp = {"bytes": stat.st_size, "modified_ns": stat.st_mtime_ns}
    unchanged = before is not None and before.model_dump(include=set(stamp)) == stamp
    paper_id = (before and unchanged and before.paper_id) or file_sha256(path)
    return file.model_copy(update=stamp | {"paper_id": paper_id})


def _refused(file: AddedFile, error: BadInput) -> AddedFile:
    why = {"paper_id": None, "cause": error.cause, "message": error.message}
    return file.model_copy(update=why)


def _copied(path: Path, paper: AddedFile, home: Home) -> bool:
    """False where `path` does not hold that paper, as while it is still being downloaded."""
    try:
        with atomic_path(paper.original(home)) as draft:
            shutil.copyfile(path, draft)
            if draft.stat().st_size != paper.bytes or file_sha256(draft) != paper.paper_id:
                raise LookupError(path)
    except LookupError:
        return False
    return True


def _restore_originals(home: Home, files: Sequence[AddedFile]) -> None:
    """A copy that was lost or cut short is made again, from any place where the file still is."""
    damaged = {key: file for key, file in papers_of(files).items() if not file.is_kept_whole(home)}
    for file in files:
        if file.paper_id in damaged and (path := Path(file.path)).is_file():
            _copied(path, damaged[file.paper_id], home)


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
