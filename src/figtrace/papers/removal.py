"""Taking papers out of a home."""

import re
import shutil
from collections.abc import Sequence, Set
from pathlib import Path

from figtrace.papers.crops import PAPER_PREFIX, stored_crops
from figtrace.papers.file_list import (
    AddedFile,
    editing_file_list,
    originals_folder,
    read_file_list,
)
from figtrace.papers.inputs import as_text
from figtrace.papers.stages import STAGES
from figtrace.papers.tabling import finish_tables, plan_tables, work_tables
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256
from figtrace.store.manifest import read_manifest
from figtrace.store.outputs import drop_outcomes, is_intact
from figtrace.store.table_shards import current_shards, is_damaged, papers_in

_ID_START = re.compile("[0-9a-f]{6,64}")


def files_named(home: Home, names: Sequence[str]) -> list[AddedFile]:
    """Every file of the papers that the names mean. Each name must mean exactly one."""
    listing = read_file_list(home)
    meant = set()
    for name in names:
        # Naming a removed paper again finishes a removal that was interrupted.
        found = _matching(listing.files, name) or _matching(listing.removed, name)
        if not found:
            raise UsageError(f"{name}: no paper in {home.path} has this id, name or path")
        if len(found) > 1:
            lines = (f"\n  {(f.paper_id or '')[:PAPER_PREFIX]} {f.path}" for f in found.values())
            raise UsageError(f"{name}: means several papers; give an id or a path:{''.join(lines)}")
        meant |= set(found)
    return [file for file in [*listing.files, *listing.removed] if file.identity in meant]


def _matching(files: Sequence[AddedFile], name: str) -> dict[str, AddedFile]:
    path = Path(name)
    text, place = as_text(name), as_text(path.absolute())
    found = [file for file in files if text == file.source or place == file.path]
    if _ID_START.fullmatch(name.lower()):
        found += [file for file in files if (file.paper_id or "").startswith(name.lower())]
    if not found and path.is_file():  # the same content, reached by another way
        content = file_sha256(path)
        found = [file for file in files if file.paper_id == content]
    return {file.identity: file for file in found}


def delist(home: Home, files: Sequence[AddedFile]) -> bool:
    """Takes them off the list and out of the tables, and says whether the home has tables yet."""
    gone = {file.identity for file in files}
    with editing_file_list(home) as listing:
        listing.removed += [file for file in listing.files if file.identity in gone]
        listing.files = [file for file in listing.files if file.identity not in gone]
    if STAGES[-1].name not in read_manifest(home).stages:
        return False
    for shard in plan_tables(home):
        work_tables(home, shard, lambda source: None)
    finish_tables(home)
    return True


def erase(home: Home, files: Sequence[AddedFile]) -> None:
    """Deletes what the store and the inbox hold of delisted files, under every key."""
    papers = {file.paper_id for file in files if file.paper_id}
    for shard in sorted(home.store.glob("stages/*/*/*.parquet")):
        if is_intact(shard):
            drop_outcomes(shard, papers)
    _erase_table_shards(home, papers)
    for paper in papers:
        for stored in [
            *stored_crops(home, paper),
            *originals_folder(home, paper).glob(f"{paper}*"),
        ]:
            stored.unlink()
    for file in files:
        if _lies_in_inbox(home, file):
            Path(file.path).unlink()


def _erase_table_shards(home: Home, papers: Set[str]) -> None:
    current = set(current_shards(home))
    for table in ("papers", "files"):
        for shard in [file.parent for file in home.store.glob(f"tables/*/*/{table}.parquet")]:
            if shard not in current and (is_damaged(shard) or papers & papers_in(shard, table)):
                shutil.rmtree(shard)


def _lies_in_inbox(home: Home, file: AddedFile) -> bool:
    """Still with the same content, and not behind a link to a folder of the user's."""
    path = Path(file.path)
    inside = path.is_file() and path.parent.resolve().is_relative_to(home.inbox)
    return inside and file_sha256(path) == file.paper_id
