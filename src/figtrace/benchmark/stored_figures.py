"""Some of a home's published figures, by their ids."""

from collections.abc import Iterator, Sequence

from figtrace.diagram import Figure
from figtrace.store.documents import PAPERS_AT_ONCE, select
from figtrace.store.engine import Connection
from figtrace.store.rows import DOCUMENT_TABLES, documents_of


def stored_figures(database: Connection, ids: Sequence[str]) -> Iterator[tuple[Figure, str, str]]:
    """Each with its paper and its reader. Only these rows are read, however large the home."""
    chosen = "figure_id IN (SELECT unnest(?))"
    queries = {table: f"FROM {table} WHERE {chosen}" for table in DOCUMENT_TABLES}
    queries["papers"] = f"FROM papers SEMI JOIN (FROM figures WHERE {chosen}) USING (paper_id)"
    for start in range(0, len(ids), PAPERS_AT_ONCE):
        batch = ids[start : start + PAPERS_AT_ONCE]
        for paper in documents_of({t: select(database, q, batch) for t, q in queries.items()}):
            yield from ((figure, paper.sha256, paper.reader) for figure in paper.figures)
