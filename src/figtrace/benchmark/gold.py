"""The gold that a home's annotations have led to."""

from dataclasses import dataclass
from pathlib import Path

from figtrace.diagram import Diagram, FigureContext, Genre, Language
from figtrace.diagram.gold import GoldDiagram, Labels, Provenance, Question
from figtrace.store.home import Home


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
    return [_record(file) for file in sorted((home.path / "annotations" / "gold").glob("*.json"))]


def _record(file: Path) -> GoldRecord:
    gold = GoldDiagram.model_validate_json(file.read_bytes())
    fields = dict(gold) | {"picture": (file.parent / gold.picture).resolve()}
    del fields["format"]
    return GoldRecord(**fields)
