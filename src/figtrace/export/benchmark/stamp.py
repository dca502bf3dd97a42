"""`release.json`: which release a folder is, and the checksum of each of its files."""

from datetime import date
from pathlib import Path

from pydantic import BaseModel

from figtrace.store.keys import file_sha256

STAMP = "release.json"


class Stamp(BaseModel):
    format: int
    version: int
    fingerprint: str  # of the contents and the settings that show in them; not of version or date
    date: date
    figtrace: str
    labels: dict[str, int]  # diagrams, by who made their graphs
    diagrams: dict[str, int]  # by split
    questions: int
    withheld: int  # diagrams without their pictures
    files: dict[str, str] = {}


def checksums(folder: Path) -> dict[str, str]:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file_sha256(file) for file in files}
