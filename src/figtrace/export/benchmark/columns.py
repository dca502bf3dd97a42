"""The release's two tables, declared once for Parquet, the data card, Croissant and Dagster."""

import pyarrow as pa

RELEASE_FORMAT = 1  # raise it when the same home would give other files

_TEXT, _COUNT, _BOX = pa.string(), pa.int32(), pa.list_(pa.float64())
IMAGE = pa.struct({"bytes": pa.binary(), "path": _TEXT})


def _texts(*names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names, _TEXT)


def _list_of(fields: dict[str, pa.DataType]) -> pa.DataType:
    return pa.list_(pa.struct(fields))


_PLACE = dict.fromkeys(("page", "offset", "length"), _COUNT)
_PASSAGES = _list_of(_texts("text", "origin", "sha256") | _PLACE)
_EVIDENCE = pa.struct(
    _texts("source", "node_id", "span")
    | dict.fromkeys(("snippet", "char_offset", "length"), _COUNT)
)
_LINKS = _list_of(_texts("source", "target", "label") | {"directed": pa.bool_()})
_NODES = _list_of(
    _texts("id", "type", "parent", "text", "shape", "style", "description")
    | {"box": _BOX, "links": _LINKS, "snippets": _PASSAGES}
)
_ENTITIES = _list_of(_texts("id", "node", "mention", "type", "canonical") | {"evidence": _EVIDENCE})
_RELATIONS = _list_of(
    _texts("id", "head", "label", "tail", "node") | {"evidence": pa.list_(_EVIDENCE)}
)

Columns = dict[str, tuple[pa.DataType, str]]
DIAGRAMS: Columns = {
    "figure_id": (_TEXT, "From the paper's hash, the page and the figure's number."),
    "labels": (_TEXT, "Who made its graph: annotated means people, and nothing else does."),
    "method": (_TEXT, "For gold: single, agreed or adjudicated. Otherwise, the reader."),
    "genre": (_TEXT, "process, structural, interaction or composite."),
    "language": (_TEXT, "en or zh."),
    "image": (IMAGE, "Its picture; null where withheld."),
    "image_sha256": (_TEXT, "Of the picture's file, also where that is withheld."),
    "width": (_COUNT, "Of the picture, in pixels."),
    "height": (_COUNT, "Of the picture, in pixels."),
    "withheld": (pa.bool_(), "Whether the picture and the paper's text are left out."),
    "licence": (_TEXT, "The paper's, such as cc-by-4.0; or closed, unknown, or own."),
    "licence_url": (_TEXT, "Its address."),
    "paper_id": (_TEXT, "SHA-256 of the paper's file."),
    "paper_file": (_TEXT, "That file's name."),
    "paper_title": (_TEXT, "Where known."),
    "paper_authors": (pa.list_(_TEXT), "Where known."),
    "paper_url": (_TEXT, "Where known."),
    "paper_version": (_TEXT, "As its source names it."),
    "page": (_COUNT, "The page that the figure is on, from 1."),
    "number": (_TEXT, "The figure's number, as printed."),
    "box": (_BOX, "Its left, top, right and bottom on that page, in points."),
    "caption": (_TEXT, "Null where withheld."),
    "caption_sha256": (_TEXT, "Of the caption in UTF-8."),
    "citations": (_PASSAGES, "The paragraphs that cite it, each with its place and checksum."),
    "nodes": (_NODES, "The layout hierarchy, with boxes in pixels, links and snippets."),
    "entities": (_ENTITIES, "Typed mentions, each with its evidence."),
    "relations": (_RELATIONS, "Relations between entities, each with its evidence."),
}
QUESTIONS: Columns = {
    "figure_id": (_TEXT, "The diagram."),
    "labels": (_TEXT, "As for the diagram."),
    "category": (_TEXT, "Q1 to Q4, as in Table B.2."),
    "question": (_TEXT, "In the diagram's language."),
    "answer": (_TEXT, "Short, and matchable."),
}
