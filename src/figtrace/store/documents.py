"""The published rows as documents again."""

from collections.abc import Iterator

from figtrace.diagram import Document
from figtrace.store.engine import Connection
from figtrace.store.rows import DOCUMENT_TABLES, documents_of
from figtrace.store.tables import Row

PAPERS_AT_ONCE = 256  # bounds memory, however many the home holds


def select(database: Connection, query: str, *parameters: object) -> list[Row]:
    result = database.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def stored_documents(database: Connection) -> Iterator[Document]:
    """In the order of their files' names."""
    ids = [row["paper_id"] for row in select(database, "FROM papers ORDER BY source, paper_id")]
    for start in range(0, len(ids), PAPERS_AT_ONCE):
        batch = ids[start : start + PAPERS_AT_ONCE]
        rows = {
            table: select(database, f"FROM {table} WHERE paper_id IN (SELECT unnest(?))", batch)
            for table in DOCUMENT_TABLES
        }
        rows["papers"].sort(key=lambda row: (row["source"], row["paper_id"]))
        yield from documents_of(rows)
