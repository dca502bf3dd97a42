"""Candidate relations from the picture: along connectors, within a node and within a module."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from figtrace.diagram import Evidence, Node, Tree
from figtrace.semantics.connections import Connection, find_connections
from figtrace.semantics.entities import Term
from figtrace.semantics.flow_labels import AGENTS, CLEAR, LIKELY, Flow, Verdict
from figtrace.semantics.themes import Theme
from figtrace.semantics.triggers import trigger_on_arrow
from figtrace.settings.semantics import RelationLabel

STATED = 0.9  # the diagram says it in words


class Claim(NamedTuple):
    """A relation in the making."""

    head: Term
    label: RelationLabel
    tail: Term
    confidence: float
    evidence: tuple[Evidence, ...]


def along_connectors(
    tree: Tree, mains: Mapping[str, Sequence[Term]], theme: Theme | None
) -> Iterator[Claim]:
    connections = find_connections(tree, mains)
    flow = Flow(connections, theme)
    for connection in connections:
        drawn = [cue for connector, _ in connection.steps for cue in _seen(connector)]
        stated = _stated(connection)
        for source, target in product(mains[connection.source], mains[connection.target]):
            implied = (flow.arrow if connection.directed else flow.line)(source, target)
            if verdict := stated or implied:
                head, tail = (target, source) if verdict.backward else (source, target)
                typing = 1.0 if stated else _typing_trust(head, tail)
                confidence = verdict.confidence * typing * connection.confidence
                evidence = (*_labels(connection), *drawn, head.evidence, tail.evidence)
                yield Claim(head, verdict.label, tail, confidence, evidence)


def within_node(terms: Sequence[Term]) -> Iterator[Claim]:
    """What the rest of one node's mentions say about its main one."""
    main = next((term for term in terms if term.role == "main"), None)
    if main is None:
        return
    for before, term in pairwise(terms):
        if term.role == "alias":
            yield _plain(main, "Equal To", term, STATED)
        elif term.role == "value" and before.type == "Indicator":
            yield _plain(before, "Equal To", term, CLEAR)
        elif term.role == "aside" and main.type == "Method" and term.type in AGENTS:
            yield _plain(term, "Used For", main, LIKELY)
        elif term.role in ("aside", "item") and not term.counted:
            yield _plain(term, "Belong To", main, LIKELY)


def within_modules(tree: Tree, mains: Mapping[str, Sequence[Term]]) -> Iterator[Claim]:
    """Each member belongs to the nearest titled module round it."""
    for node_id, members in mains.items():
        titled = next((above for above in tree.lineage(node_id)[1:] if above in mains), None)
        for member, module in product(members, mains[titled] if titled else ()):
            evidence = (*_seen(module.node), member.evidence, module.evidence)
            yield Claim(member, "Belong To", module, CLEAR * module.node.confidence, evidence)


def _plain(head: Term, label: RelationLabel, tail: Term, confidence: float) -> Claim:
    return Claim(head, label, tail, confidence, (head.evidence, tail.evidence))


def _typing_trust(head: Term, tail: Term) -> float:
    """A label read off the two types is only as good as they are, but wrong types often agree."""
    return (1 + min(head.guess.confidence, tail.guess.confidence)) / 2


def _stated(connection: Connection) -> Verdict | None:
    for _, link in connection.steps:
        if trigger := trigger_on_arrow(link.label):
            return Verdict(
                trigger.label, STATED if connection.directed else LIKELY, trigger.backward
            )
    return None


def _labels(connection: Connection) -> Iterator[Evidence]:
    for connector, link in connection.steps:
        if link.label.strip() and (offset := connector.text.find(link.label)) >= 0:
            yield Evidence(source="ocr", node_id=connector.id, span=link.label, char_offset=offset)


def _seen(node: Node) -> Iterator[Evidence]:
    """The look of a connector or a module, without its place."""
    if look := node.description.partition(",")[0].rstrip():
        yield Evidence(source="description", node_id=node.id, span=look, char_offset=0)
