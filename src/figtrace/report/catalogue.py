"""What the page knows on opening: a short row for each paper and figure, and the totals."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from figtrace.diagram import Document, Figure
from figtrace.report.search_index import SearchIndex


class PictureAddresses(NamedTuple):
    full: str
    thumbnail: str | None = None


def build_catalogue(
    documents: Iterable[Document],
    keep: Callable[[Any], str],
    pictures_of: Callable[[Figure], PictureAddresses | None],
) -> dict[str, Any]:
    """`keep` puts details away for the page to load on demand, and gives their address."""
    papers: list[dict[str, Any]] = []
    figures: list[tuple[str, int, int]] = []
    # Figures come in few combinations of facets, so each holds only the number of its own.
    facets: dict[tuple[str, str, str | None, str], int] = {}
    entity_types, relation_labels = Counter[str](), Counter[str]()
    index, links = SearchIndex(), 0
    for document in documents:
        for figure in document.figures:
            index.add(len(figures), figure, document.source)
            facet = figure.kind, figure.language, figure.genre, figure.status
            figures.append((figure.id, len(papers), facets.setdefault(facet, len(facets))))
            entity_types.update(entity.type for entity in figure.entities)
            relation_labels.update(relation.label for relation in figure.relations)
            links += len(figure.links)
        details = [
            figure.model_dump() | {"picture": pictures_of(figure)} for figure in document.figures
        ]
        papers.append(
            document.model_dump(include={"source", "pages", "reason"})
            | {"id": document.sha256[:12], "details": keep(details) if details else None}
        )
    return {
        "papers": papers,
        "figures": figures,
        "facets": list(facets),
        "links": links,
        "entityTypes": entity_types.most_common(),
        "relationLabels": relation_labels.most_common(),
        "searchIndex": keep(index.contents()),
    }
