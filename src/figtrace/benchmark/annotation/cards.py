"""Taking figures out of the home, to keep them with their annotations."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from figtrace.benchmark.annotation.archive import Archive, Card
from figtrace.benchmark.curation import curated_figure_ids
from figtrace.benchmark.stored_figures import stored_figures
from figtrace.diagram import Figure, FigureContext
from figtrace.papers.findings import Findings
from figtrace.papers.lineage import Lineage
from figtrace.settings import UsageError
from figtrace.store.database import open_database
from figtrace.store.documents import select
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256
from figtrace.store.manifest import read_manifest

PAPERS_AT_ONCE = 64  # bounds memory, since each brings its whole text


class Shown(NamedTuple):
    card: Card
    reading: Figure | None  # the reader's, where it is of the card's picture


def figures_to_annotate(home: Home, archive: Archive, ids: Collection[str] = ()) -> list[Shown]:
    """The named figures, or else the curated ones, or else every diagram."""
    curated = None if ids else curated_figure_ids(home)
    shown = take_cards(home, archive, ids or (_diagram_ids(home) if curated is None else curated))
    if unknown := [name for name in ids if name not in shown]:
        raise UsageError(f"{unknown[0]}: no such figure; the table `figures` has their ids")
    return list(shown.values())


def _diagram_ids(home: Home) -> list[str]:
    with open_database(home) as database:
        rows = select(database, "SELECT figure_id FROM figures WHERE kind = 'diagram' ORDER BY 1")
    return [row["figure_id"] for row in rows]


def take_cards(home: Home, archive: Archive, ids: Collection[str]) -> dict[str, Shown]:
    """Those of the figures that the archive or the home has, in the given order."""
    shown = {name: Shown(card, None) for name in ids if (card := archive.card(name))}
    for figure, row, context in _figures(home, ids, with_context=set(ids) - shown.keys()):
        if figure.id in shown:
            card = shown[figure.id].card
        else:
            picture = home.path / row["picture"]
            if context is None or not picture.is_file():
                raise UsageError(f"{figure.id}: is missing from the store; use `figtrace run`")
            number = f", page {figure.page}, figure {figure.number}" if figure.number else ""
            card = Card(
                **figure.model_dump(include={"width", "height", "language", "genre"}),
                figure_id=figure.id,
                paper_id=row["paper_id"],
                title=row["source"] + number,
                picture=f"{figure.id}.png",
                picture_sha256=file_sha256(picture),
                context=context,
            )
            card = archive.keep_card(card, picture)
        fits = figure.nodes and (figure.width, figure.height) == (card.width, card.height)
        shown[figure.id] = Shown(card, figure if fits else None)
    return {name: shown[name] for name in ids if name in shown}


def _figures(
    home: Home, ids: Collection[str], with_context: Collection[str]
) -> Iterator[tuple[Figure, dict[str, str], FigureContext | None]]:
    if not ids or not home.database.exists():
        return
    keys = read_manifest(home).stages.get("figures", {}) if with_context else {}
    lineage = Lineage.read(home, keys)
    with open_database(home) as database:
        listed = select(
            database,
            "SELECT figure_id, paper_id, picture, source FROM figures JOIN papers USING (paper_id)"
            " WHERE figure_id IN (SELECT unnest(?)) ORDER BY paper_id",
            list(ids),
        )
        wanted = {row["figure_id"]: row for row in listed}
        papers = [paper for paper, _ in groupby(row["paper_id"] for row in listed)]
        for start in range(0, len(papers), PAPERS_AT_ONCE):
            batch = papers[start : start + PAPERS_AT_ONCE]
            contexts = _contexts(lineage, batch) if keys else {}
            own = [name for name, row in wanted.items() if row["paper_id"] in batch]
            for figure, _, _ in stored_figures(database, own):
                yield figure, wanted[figure.id], contexts.get(figure.id)


def _contexts(lineage: Lineage, papers: Collection[str]) -> dict[str, FigureContext]:
    """The database has no paragraphs, so they come from the first stage's output."""
    stored = [paper for paper in papers if lineage.is_finished(paper)]
    contexts: dict[str, FigureContext] = {}
    for paper, outputs in lineage.sources(stored).outputs(stored):
        found = Findings.of_outputs(outputs)
        contexts |= {name: found.context(n) for n, name in enumerate(found.figure_ids(paper))}
    return contexts
