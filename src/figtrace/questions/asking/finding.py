"""What a way of answering finds, and the trace that is made of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from figtrace.diagram import Diagram, Evidence, Node, Tree
from figtrace.questions.asking.records import Trace, TracedLink, TracedNode
from figtrace.questions.asking.scene import Scene, Step


@dataclass(frozen=True)
class Finding:
    text: str
    sources: Sequence[Node] = ()  # the nodes whose words the answer is
    about: Sequence[Node] = ()  # the other nodes that it rests on
    steps: Sequence[Step] = ()
    spans: Sequence[Evidence] = ()  # beside the labels of those nodes and steps
    confidence: float = 1.0
    others: Sequence[str] = ()  # what else would do, the best first, for matching with choices


def listing(
    sources: Iterable[Node], about: Sequence[Node] = (), steps: Sequence[Step] = ()
) -> Finding:
    nodes = list(sources)
    labels = list(dict.fromkeys(one_line(node.text) for node in nodes))
    return Finding(", ".join(labels), nodes, about, steps, others=labels)


def yes_or_no(holds: object, about: Sequence[Node], steps: Sequence[Step] = ()) -> Finding:
    return Finding("yes" if holds else "no", about=about, steps=steps)


def one_line(text: str) -> str:
    return " ".join(text.split())


def span_of(node: Node, text: str) -> list[Evidence]:
    """The text as a span of the node's own, if it is one."""
    offset = node.text.find(text) if text.strip() else -1
    if offset < 0:
        return []
    return [Evidence(source="ocr", node_id=node.id, span=text, char_offset=offset)]


def trace_of(scene: Scene, finding: Finding) -> Trace:
    ends = [scene.nodes[end] for _, link in finding.steps for end in (link.source, link.target)]
    nodes = {node.id: node for node in (*finding.about, *ends, *finding.sources)}
    spans = [
        *finding.spans,
        *(span for node in nodes.values() for span in span_of(node, node.text)),
        *(span for step in finding.steps for span in span_of(step.connector, step.link.label)),
    ]
    sources = {node.id for node in finding.sources}
    return Trace(
        path=tuple(_traced(scene.nodes[module]) for module in _module_path(scene.tree, nodes)),
        nodes=tuple(_traced(node, node.id in sources) for node in nodes.values()),
        links=tuple(dict.fromkeys(map(_traced_link, finding.steps))),
        spans=tuple(dict.fromkeys(spans)),
    )


def trace_faults(diagram: Diagram, trace: Trace) -> Iterator[str]:
    """Each way in which a trace departs from the diagram. A sound trace has none."""
    tree = Tree(diagram.nodes)
    for traced in (*trace.path, *trace.nodes):
        node = tree.nodes.get(traced.id)
        if node is None or (node.text, node.box) != (traced.text, traced.box):
            yield f"node {traced.id} is not in the diagram with that text and box"
    ids = {node.id for node in trace.nodes}
    if [module.id for module in trace.path] != _module_path(tree, ids):
        yield "the path does not lead from the root to the nodes"
    drawn = {_traced_link(Step(node, link)) for node in diagram.nodes for link in node.links}
    for link in trace.links:
        if link not in drawn or not {link.source, link.target} <= ids:
            yield f"connector {link.connector} has no such link between the traced nodes"
    near = {above for node_id in ids for above in tree.lineage(node_id)}
    for span in trace.spans:
        node = tree.nodes.get(span.node_id)
        if node is None or not (node.id in near or node.type == "Connector"):
            yield f"span {span.span!r} lies on the unrelated {span.node_id}"
        elif not span.holds_in(node):
            yield f"span {span.span!r} is not in its source"


def _module_path(tree: Tree, node_ids: Iterable[str]) -> list[str]:
    lineages = [tree.lineage(node_id)[::-1] for node_id in node_ids]
    shared = [level[0] for level in zip(*lineages, strict=False) if len(set(level)) == 1]
    return [node_id for node_id in shared if tree.nodes[node_id].type == "Branch"]


def _traced(node: Node, answers: bool = False) -> TracedNode:
    return TracedNode(id=node.id, text=node.text, box=node.box, answers=answers)


def _traced_link(step: Step) -> TracedLink:
    fields = step.link.model_dump(include={"source", "target", "directed", "label"})
    return TracedLink(connector=step.connector.id, **fields)
