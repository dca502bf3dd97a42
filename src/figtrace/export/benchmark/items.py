"""The diagrams of a release: gold, and the reader's output where that may stand in."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from figtrace.benchmark.curation import curated_figure_ids
from figtrace.benchmark.gold import GoldRecord
from figtrace.benchmark.stored_figures import stored_figures
from figtrace.diagram import Diagram, Figure, Genre, Language, Snippet
from figtrace.diagram.gold import Question
from figtrace.store.documents import select
from figtrace.store.engine import Connection
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

MACHINE_READ = "machine-read"


@dataclass(frozen=True)
class Item:
    figure_id: str
    paper_id: str  # the picture's hash, for gold that came without a paper
    picture: Path
    diagram: Diagram
    labels: str
    method: str | None  # how annotations became gold, or else the reader
    genre: Genre | None
    language: Language
    figure: Figure | None  # as the home has it, with its place in the paper
    caption: str
    citations: Sequence[Snippet]
    questions: Sequence[Question] = ()


def gold_items(database: Connection, gold: Sequence[GoldRecord]) -> Iterator[Item]:
    found = stored_figures(database, [record.figure_id for record in gold])
    held = {figure.id: (figure, paper_id) for figure, paper_id, _ in found}
    for record in gold:
        figure, paper_id = held.get(record.figure_id, (None, record.paper_id))
        context = record.context
        yield Item(
            figure_id=record.figure_id,
            paper_id=paper_id or file_sha256(record.picture),
            picture=record.picture,
            diagram=record.diagram,
            labels=record.labels,
            method=record.provenance.method if record.provenance else None,
            genre=record.genre,
            language=record.language,
            figure=figure,
            caption=figure.caption if figure else " ".join(part.text for part in context.caption),
            citations=figure.citations if figure else context.citations,
            questions=record.questions,
        )


def machine_items(home: Home, database: Connection, besides: Collection[str]) -> Iterator[Item]:
    """The curated diagrams, or all that were read in a home that was never curated."""
    rows = select(database, "FROM figures WHERE kind = 'diagram' AND status = 'read'")
    pictures: Mapping[str, str] = {row["figure_id"]: row["picture"] for row in rows}
    curated = curated_figure_ids(home)
    wanted = pictures.keys() if curated is None else pictures.keys() & curated
    for figure, paper_id, reader in stored_figures(database, sorted(wanted - set(besides))):
        yield Item(
            figure_id=figure.id,
            paper_id=paper_id,
            picture=home.path / pictures[figure.id],
            diagram=figure,
            labels=MACHINE_READ,
            method=reader,
            genre=figure.genre,
            language=figure.language,
            figure=figure,
            caption=figure.caption,
            citations=figure.citations,
        )
