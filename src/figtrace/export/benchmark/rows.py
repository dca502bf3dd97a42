"""A diagram as a row of the release, before anything is withheld."""

import hashlib

from figtrace.diagram import Evidence, Snippet
from figtrace.export.benchmark.columns import QUESTIONS
from figtrace.export.benchmark.items import Item
from figtrace.export.benchmark.papers import Paper
from figtrace.store.keys import file_sha256
from figtrace.store.tables import Row


def diagram_row(item: Item, paper: Paper) -> Row:
    """It lacks `image`, which is added as the row is written."""
    diagram, figure = item.diagram, item.figure
    return {
        "figure_id": item.figure_id,
        "labels": item.labels,
        "method": item.method,
        "genre": item.genre,
        "language": item.language,
        "image_sha256": file_sha256(item.picture),
        "width": diagram.width,
        "height": diagram.height,
        "withheld": paper.withheld,
        "licence": paper.licence,
        "licence_url": paper.licence_url,
        "paper_id": item.paper_id,
        "paper_file": paper.file,
        "paper_title": paper.title,
        "paper_authors": paper.authors,
        "paper_url": paper.url,
        "paper_version": paper.version,
        "page": figure and figure.page,
        "number": figure and figure.number,
        "box": figure and figure.box,
        "caption": item.caption,
        "caption_sha256": _sha256(item.caption),
        "citations": [_passage(citation) for citation in item.citations],
        "nodes": [
            node.model_dump() | {"snippets": [_passage(snippet) for snippet in node.snippets]}
            for node in diagram.nodes
        ],
        "entities": [
            entity.model_dump() | {"evidence": _evidence(entity.evidence)}
            for entity in diagram.entities
        ],
        "relations": [
            relation.model_dump() | {"evidence": [_evidence(each) for each in relation.evidence]}
            for relation in diagram.relations
        ],
        "questions": [question.model_dump(include=set(QUESTIONS)) for question in item.questions],
    }


def _passage(snippet: Snippet) -> Row:
    return snippet.model_dump() | {"length": len(snippet.text), "sha256": _sha256(snippet.text)}


def _evidence(evidence: Evidence) -> Row:
    return dict(evidence) | {"length": len(evidence.span)}


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
