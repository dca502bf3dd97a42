"""Answering any template on any graph."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from figtrace.questions.geometric import GEOMETRIC
from figtrace.questions.graph import Graph, NotTold
from figtrace.questions.semantic import SEMANTIC
from figtrace.questions.template import Template
from figtrace.questions.topological import TOPOLOGICAL

# By wording, in the paper's order.
TEMPLATES: Mapping[str, Template] = MappingProxyType(
    {t.text: t for table in (GEOMETRIC, TOPOLOGICAL, SEMANTIC) for t in table.templates}
)


def solve(graph: Graph, template: str, arguments: Sequence[str] = ()) -> str | None:
    """The answer, or None where the graph does not tell. `Template.answer` gives the reason."""
    if template not in TEMPLATES:
        raise ValueError(f"{template!r} is not a FlowchartQA template")
    try:
        return TEMPLATES[template].answer(graph, arguments)
    except NotTold:
        return None
