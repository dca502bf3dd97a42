"""Answers with their traces drawn on the figure, as one self-contained page."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from figtrace.diagram import Box, Document, Evidence, Figure, Link, Node, Point
from figtrace.questions.asking import Answer
from figtrace.report.page import FORMAT, png_address

_PACKAGE = files("figtrace.report")
_STYLES = ("styles/theme.css", "styles/frame.css", "answers.css")
_SOURCES = {"ocr": "in the figure", "description": "as drawn"}


class Quotation(NamedTuple):
    before: str
    span: str
    after: str
    origin: str


def answers_page(
    document: Document, answers: Sequence[Answer], pictures: Mapping[str, bytes]
) -> str:
    """`pictures` holds PNGs by figure id. A figure that has none is redrawn from its nodes."""
    figures = {figure.id: figure for figure in document.figures}
    shown = list(dict.fromkeys(answer.figure for answer in answers if answer.trace.nodes))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["points"] = lambda path: " ".join(f"{x:g},{y:g}" for x, y in path)
    return environment.from_string(_read("answers.html")).render(
        format=FORMAT,
        source=document.source,
        style="\n".join(map(_read, _STYLES)),
        backdrops=[_backdrop(figures[name], pictures.get(name)) for name in shown if name],
        cards=[
            _card(answer, figures.get(answer.figure or ""), shown.index(answer.figure))
            if answer.trace.nodes
            else {"answer": answer, "figure": None}
            for answer in answers
        ],
    )


def _backdrop(figure: Figure, png: bytes | None) -> dict[str, Any]:
    nodes = {node.id: node for node in figure.nodes}
    return {
        "figure": figure,
        "picture": png and png_address(png),
        "routes": [(link, _route(link, nodes)) for link in figure.links],
    }


def _card(answer: Answer, figure: Figure | None, backdrop: int) -> dict[str, Any]:
    nodes = {node.id: node for node in figure.nodes} if figure else {}
    links = [
        link
        for traced in answer.trace.links
        for link in nodes[traced.connector].links
        if (link.source, link.target, link.label) == (traced.source, traced.target, traced.label)
    ]
    return {
        "answer": answer,
        "figure": figure,
        "backdrop": backdrop,
        "nodes": nodes,
        "routes": [(link, _route(link, nodes)) for link in links],
        "quotations": list(_quotations(answer.trace.spans, nodes)),
    }


def _quotations(spans: Sequence[Evidence], nodes: Mapping[str, Node]) -> Iterator[Quotation]:
    """Each text once, and no whole label, since the nodes and links show those."""
    seen = set()
    for span in spans:
        node = nodes[span.node_id]
        text = span.source_text(node) or ""
        if text not in seen and span.span != node.text:
            seen.add(text)
            snippet = None if span.snippet is None else node.snippets[span.snippet]
            origin = f"{snippet.origin}, page {snippet.page}" if snippet else _SOURCES[span.source]
            start, end = span.char_offset, span.char_offset + len(span.span)
            yield Quotation(text[:start], span.span, text[end:], origin)


def _route(link: Link, nodes: Mapping[str, Node]) -> Sequence[Point]:
    if link.path:
        return link.path
    source, target = nodes[link.source].box, nodes[link.target].box
    return [_nearest(source, target.centre), _nearest(target, source.centre)]


def _nearest(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)


def _read(name: str) -> str:
    return _PACKAGE.joinpath(name).read_text(encoding="utf-8")
