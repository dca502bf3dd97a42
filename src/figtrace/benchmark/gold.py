"""The gold that a home's annotations have led to."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from figtrace.benchmark.annotation.archive import Archive
from figtrace.diagram import Diagram, FigureContext, Genre, Language
from figtrace.diagram.gold import GoldDiagram, Labels, Provenance, Question
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

_WRITTEN = ".written"  # the hash of each file as figtrace left it


@dataclass(frozen=True)
class GoldRecord:
    figure_id: str
    paper_id: str | None  # None for gold that was imported without its paper
    picture: Path  # the annotations' own copy; the diagram's boxes are in its pixels
    diagram: Diagram
    questions: tuple[Question, ...]  # only those that passed Table B.2's rules
    language: Language
    genre: Genre | None
    labels: Labels
    provenance: Provenance
    context: FigureContext


def gold_records(home: Home) -> list[GoldRecord]:
    """By figure id. They are simulated only in a home with nothing but the samples."""
    folder = Archive.in_use(home).gold
    return [_record(folder / name) for name in sorted(_written(folder)) if (folder / name).exists()]


def _record(file: Path) -> GoldRecord:
    gold = GoldDiagram.model_validate_json(file.read_bytes())
    fields: dict[str, Any] = dict(gold)
    fields["picture"] = (file.parent / gold.picture).resolve()
    del fields["format"]
    return GoldRecord(**fields)


def write_gold(home: Home, archive: Archive, diagrams: Iterable[GoldDiagram]) -> list[str]:
    """Makes the folder hold just these. Gives a warning for each file that was edited there."""
    wanted = {f"{gold.figure_id}.json": gold.model_dump_json().encode() for gold in diagrams}
    with home.lock("annotations"):
        set_aside = _replace_all(archive, wanted)
    return [f"A gold file had been edited; it is kept as {file}, to import" for file in set_aside]


def _replace_all(archive: Archive, wanted: dict[str, bytes]) -> list[Path]:
    written, set_aside = _written(archive.gold), []
    for file in sorted(archive.gold.glob("[!.]*.json")):
        if file.read_bytes() == wanted.get(file.name):
            continue
        if (sha256 := file_sha256(file)) != written.get(file.name):
            set_aside.append(archive.path / "set-aside" / f"{file.stem}-{sha256[:8]}.json")
            write_atomically(set_aside[-1], file.read_bytes())
        if file.name not in wanted:
            file.unlink()
    for name, content in wanted.items():
        if not (file := archive.gold / name).exists() or file.read_bytes() != content:
            write_atomically(file, content)
    if wanted or written:
        hashes = {name: file_sha256(archive.gold / name) for name in wanted}
        write_atomically(archive.gold / _WRITTEN, json.dumps({"format": 1, "files": hashes}))
    return set_aside


def _written(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _WRITTEN).read_bytes())["files"])
    except (FileNotFoundError, ValueError):
        return {}
