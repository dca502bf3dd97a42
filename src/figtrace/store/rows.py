"""Documents as table rows, and back, with nothing lost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from figtrace.diagram import Document
from figtrace.store.tables import Row, Rows

DOCUMENT_TABLES = (
    *("papers", "figures", "citations", "nodes", "links"),
    *("snippets", "entities", "relations", "evidence"),
)
# Fields that have another name as a column, by table.
_COLUMNS = {
    "papers": {"sha256": "paper_id"},
    "figures": {"id": "figure_id"},
    "citations": {"offset": "page_offset"},
    "nodes": {"id": "node_id", "parent": "parent_id"},
    "links": {"source": "source_id", "target": "target_id"},
    "snippets": {"offset": "page_offset"},
    "entities": {"id": "entity_id", "node": "node_id"},
    "relations": {"id": "relation_id", "head": "head_id", "tail": "tail_id", "node": "node_id"},
    "evidence": {},
}


def rows_of(document: Document) -> Rows:
    """Rows may hold more than their table's columns; writing keeps only the declared ones."""
    rows: Rows = {table: [] for table in DOCUMENT_TABLES}

    def add(table: str, items: Sequence[dict[str, Any]], **keys: str) -> None:
        names = _COLUMNS[table]
        for position, item in enumerate(items):
            fields = {names.get(name, name): value for name, value in item.items()}
            rows[table].append({"paper_id": document.sha256, "position": position} | keys | fields)

    paper = document.model_dump(mode="json")
    add("papers", [paper])
    add("figures", paper["figures"])
    for figure in paper["figures"]:
        key = {"figure_id": figure["id"]}
        for table in ("citations", "nodes", "entities", "relations"):
            add(table, figure[table], **key)
        for node in figure["nodes"]:
            add("links", node["links"], node_id=node["id"], **key)
            add("snippets", node["snippets"], node_id=node["id"], **key)
        for entity in figure["entities"]:
            add("evidence", [entity["evidence"]], claim_kind="entity", claim_id=entity["id"], **key)
        for claim in figure["relations"]:
            add("evidence", claim["evidence"], claim_kind="relation", claim_id=claim["id"], **key)
    return rows


def documents_of(rows: Rows) -> Iterator[Document]:
    """One document for each row of `papers`, in their order."""
    figures = _grouped(rows, "figures", "paper_id")
    parts = {t: _grouped(rows, t, "figure_id") for t in ("citations", "nodes", "entities")}
    relations = _grouped(rows, "relations", "figure_id")
    links = _grouped(rows, "links", "figure_id", "node_id")
    snippets = _grouped(rows, "snippets", "figure_id", "node_id")
    evidence = _grouped(rows, "evidence", "figure_id", "claim_kind", "claim_id")
    for paper in rows["papers"]:
        for figure in figures[paper["paper_id"],]:
            key = figure["id"]
            figure |= {table: part[key,] for table, part in parts.items()}
            figure["relations"] = relations[key,]
            for node in figure["nodes"]:
                node |= {"links": links[key, node["id"]], "snippets": snippets[key, node["id"]]}
            for entity in figure["entities"]:
                entity["evidence"] = evidence[key, "entity", entity["id"]][0]
            for relation in figure["relations"]:
                relation["evidence"] = evidence[key, "relation", relation["id"]]
        fields = {"sha256": paper["paper_id"], "figures": figures[paper["paper_id"],]}
        yield Document.model_validate(paper | fields)


def _grouped(rows: Rows, table: str, *by: str) -> dict[tuple[str, ...], list[Row]]:
    fields = {column: name for name, column in _COLUMNS[table].items()}
    groups = defaultdict(list)
    for row in sorted(rows[table], key=lambda row: row["position"]):
        named = {fields.get(column, column): value for column, value in row.items()}
        groups[tuple(row[column] for column in by)].append(named)
    return groups
