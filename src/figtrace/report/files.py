"""The files beside the page. Each is named by its contents, so none is ever written twice."""

import json
import logging
import os
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from figtrace.report.catalogue import PictureAddresses
from figtrace.report.page import FORMAT, to_json
from figtrace.store.atomic import atomic_path, write_atomically

_FILES, _LISTING = "files", "files.json"
_THUMBNAIL_SIZE = (520, 340)  # about twice a gallery card's picture, for dense screens

_log = logging.getLogger(__name__)


class ReportFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._in_use: set[str] = set()

    def keep(self, contents: Any) -> str:
        """Store data as a script: the one kind of file that a page at file:// may read."""
        script = f"document.currentScript.contents={to_json(contents)}\n".encode()
        address = self._claim(script, ".js")
        if _size(self._folder / address) != len(script):
            _write(self._folder / address, script)
        return address

    def keep_picture(self, source: Path | None) -> PictureAddresses | None:
        """Store a PNG and its thumbnail. A picture that was stored before is not even opened."""
        if source is None:
            return None
        try:
            status = source.stat()
            identity = os.fsencode(f"{source.absolute()} {status.st_size} {status.st_mtime_ns}")
            full, small = self._claim(identity, ".png"), self._claim(identity, ".webp")
            thumbnail = None if _size(self._folder / small) else _thumbnail(source)
        except OSError as error:
            _log.warning("The report goes without the picture %s: %s", source, error)
            return None
        if thumbnail:
            _write(self._folder / small, thumbnail)
        if _size(self._folder / full) != status.st_size:
            _link_or_copy(source, self._folder / full)
        return PictureAddresses(full, small)

    def publish(self, page: str) -> Path:
        """Swap the page in. The files of the one before stay, for whoever still has it open."""
        index, listing = self._folder / "index.html", self._folder / _LISTING
        spared = self._in_use | _listed(listing)
        write_atomically(index, page.encode(errors="replace"))  # a file's name may be no Unicode
        current = {"format": FORMAT, "files": sorted(self._in_use)}
        write_atomically(listing, json.dumps(current))
        _clear(self._folder, spared)
        return index

    def _claim(self, identity: bytes, suffix: str) -> str:
        name = sha256(identity).hexdigest()
        address = f"{_FILES}/{name[:2]}/{name[2:20]}{suffix}"
        self._in_use.add(address)
        return address


def clear_unlisted(folder: Path) -> None:
    """Deletes the files that were spared for the page before."""
    _clear(folder, _listed(folder / _LISTING))


def _clear(folder: Path, spared: set[str]) -> None:
    for path in folder.glob(f"{_FILES}/*/*"):
        if f"{_FILES}/{path.parent.name}/{path.name}" not in spared:
            path.unlink()


def _write(target: Path, contents: bytes) -> None:
    """Not synced, for speed: a file that a power cut leaves short is written again next time."""
    with atomic_path(target) as draft:
        draft.write_bytes(contents)


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None


def _listed(listing: Path) -> set[str]:
    try:
        return set(json.loads(listing.read_bytes())["files"])
    except (FileNotFoundError, ValueError):
        return set()


def _thumbnail(source: Path) -> bytes:
    from PIL import Image

    with Image.open(source) as image, BytesIO() as encoded:
        image.thumbnail(_THUMBNAIL_SIZE, reducing_gap=1.0)
        image.save(encoded, "WEBP", quality=80, method=0)
        return encoded.getvalue()


def _link_or_copy(source: Path, target: Path) -> None:
    """A hard link takes no space, and still lets the folder be moved or sent on its own."""
    target.unlink(missing_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:
        _write(target, source.read_bytes())
