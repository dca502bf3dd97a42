"""Cutting a release: a new numbered folder when something has changed, never over an old one."""

import re
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from figtrace.export.benchmark.card import description, write_card
from figtrace.export.benchmark.columns import RELEASE_FORMAT
from figtrace.export.benchmark.contents import Contents, gather
from figtrace.export.benchmark.croissant import write_croissant
from figtrace.export.benchmark.instances import write_instances
from figtrace.export.benchmark.parquet import write_parquet
from figtrace.export.benchmark.stamp import STAMP, Stamp, checksums
from figtrace.export.benchmark.statistics import write_tables
from figtrace.settings import UsageError
from figtrace.settings.release import ReleaseSettings
from figtrace.store.atomic import atomic_path
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256, key_of


class Release(NamedTuple):
    folder: Path
    is_new: bool
    stamp: Stamp
    contents: Contents


def cut_release(home: Home, out: Path | None = None) -> Release:
    """Into `out/v1`, `out/v2` and so on. Without `out`, into the home's `releases/`."""
    out, settings = out or home.path / "releases", home.settings.release
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out}: is a file; --out takes a folder")
    if (out / STAMP).exists():
        raise UsageError(f"{out}: is a release, which is never changed; give the folder above it")
    contents = gather(home)
    shown = settings.model_dump(include={"name", "creator", "url", "licence"})
    rows = {split: [key_of(row) for row in own] for split, own in contents.splits.items()}
    on_the_card = contents.curated, contents.withheld_questions, contents.agreement
    fingerprint = key_of(RELEASE_FORMAT, shown, rows, on_the_card)
    with home.lock("release"):
        last = _last_version(out)
        if stamp := _if_whole(out / f"v{last}", fingerprint):
            return Release(out / f"v{last}", False, stamp, contents)
        folder, stamp = out / f"v{last + 1}", _stamp(contents, last + 1, fingerprint)
        with atomic_path(folder) as draft:
            _write(contents, stamp, settings, draft)
        if not _if_whole(folder, fingerprint):
            raise OSError(f"{folder}: another export has just taken this number; export again")
    return Release(folder, True, stamp, contents)


def _last_version(out: Path) -> int:
    names = (re.fullmatch("v([1-9][0-9]*)", path.name) for path in out.glob("v*"))
    return max((int(name[1]) for name in names if name), default=0)


def _if_whole(folder: Path, fingerprint: str) -> Stamp | None:
    """A release with a file lost or altered no longer counts as this one."""
    try:
        stamp = Stamp.model_validate_json((folder / STAMP).read_bytes())
        same = stamp.fingerprint == fingerprint
        whole = same and all(file_sha256(folder / name) == sha for name, sha in stamp.files.items())
    except (OSError, ValidationError):
        return None
    return stamp if whole else None


def _stamp(contents: Contents, version: int, fingerprint: str) -> Stamp:
    return Stamp(
        format=RELEASE_FORMAT,
        version=version,
        fingerprint=fingerprint,
        date=datetime.now(UTC).date(),
        figtrace=metadata.version("figtrace"),
        labels=contents.labels,
        diagrams={split: len(rows) for split, rows in contents.splits.items()},
        questions=sum(len(row["questions"]) for row in contents.rows),
        withheld=sum(row["withheld"] for row in contents.rows),
    )


def _write(contents: Contents, stamp: Stamp, settings: ReleaseSettings, folder: Path) -> None:
    folder.mkdir()
    write_parquet(contents, folder)
    write_croissant(contents, stamp, settings, folder)
    info = {
        "description": f"{settings.name}. {description(stamp)}",
        "version": str(stamp.version),
        "contributor": settings.creator or "",
        "url": settings.url or "",
        "date_created": stamp.date.isoformat(),
    }
    write_instances(contents, info, folder / "coco")
    write_tables(contents.rows, folder / "tables")
    write_card(contents, stamp, settings, folder)
    stamp.files = checksums(folder)
    (folder / STAMP).write_text(stamp.model_dump_json(indent=1) + "\n", "utf-8")
