"""The five rules that every diagram keeps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from figtrace.diagram.box import Box
from figtrace.diagram.claims import Entity, Relation
from figtrace.diagram.nodes import Node
from figtrace.diagram.tree import Tree

Rule = Literal["tree", "containment", "type", "connector", "evidence"]

# How far a child may stick out of its parent, as a share of the picture's longer side.
CONTAINMENT_SLACK = 0.02


class Violation(NamedTuple):
    rule: Rule
    subject: str  # the id of the node, entity or relation at fault
    detail: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.subject} {self.detail}"


def find_violations(
    frame: Box, nodes: Sequence[Node], entities: Sequence[Entity], relations: Sequence[Relation]
) -> Iterator[Violation]:
    tree = Tree(nodes)
    yield from _repeated_ids("tree", [node.id for node in nodes])
    yield from _repeated_ids("evidence", [entity.id for entity in entities])
    yield from _repeated_ids("evidence", [relation.id for relation in relations])
    roots = [node.id for node in nodes if node.parent is None]
    if nodes and len(roots) != 1:
        yield Violation("tree", nodes[0].id, f"is in a tree with {len(roots)} roots")
    for node in nodes:
        yield from _node_violations(node, tree, frame)
    for entity in entities:
        yield from _entity_violations(entity, tree)
    hosts = {entity.id: entity.node for entity in entities}
    for relation in relations:
        yield from _relation_violations(relation, hosts, tree)


def _repeated_ids(rule: Rule, ids: list[str]) -> Iterator[Violation]:
    return (Violation(rule, name, "is used twice") for name, n in Counter(ids).items() if n > 1)


def _node_violations(node: Node, tree: Tree, frame: Box) -> Iterator[Violation]:
    if not tree.lineage(node.id):
        yield Violation("tree", node.id, "does not lead up to a root")
    parent = tree.nodes.get(node.parent or "")
    if parent and parent.type != "Branch":
        yield Violation("type", node.id, f"is the child of a {parent.type}, which is terminal")
    outer = parent.box if parent else frame
    slack = CONTAINMENT_SLACK * max(frame.width, frame.height)
    if node.box.width < 0 or node.box.height < 0 or not outer.contains(node.box, slack):
        yield Violation("containment", node.id, f"has box {list(node.box)}, not in {list(outer)}")
    if node.links and node.type != "Connector":
        yield Violation("connector", node.id, f"has links but is a {node.type}")
    for end in [end for link in node.links for end in (link.source, link.target)]:
        if end not in tree.nodes or tree.nodes[end].type == "Connector":
            yield Violation("connector", node.id, f"ends on {end}, which is no unit or module")


def _entity_violations(entity: Entity, tree: Tree) -> Iterator[Violation]:
    evidence, node = entity.evidence, tree.nodes.get(entity.node)
    if evidence.source == "description":
        yield Violation("evidence", entity.id, "rests on a description")
    elif node is None or evidence.node_id != entity.node:
        yield Violation("evidence", entity.id, "has no evidence on its own node")
    elif entity.mention != evidence.span or not evidence.holds_in(node):
        yield Violation("evidence", entity.id, f"mentions {entity.mention!r}, not in its source")


def _relation_violations(
    relation: Relation, hosts: dict[str, str], tree: Tree
) -> Iterator[Violation]:
    if relation.head not in hosts or relation.tail not in hosts:
        yield Violation("evidence", relation.id, "joins an entity that does not exist")
        return
    head, tail = hosts[relation.head], hosts[relation.tail]
    if relation.node != tree.lowest_common_ancestor(head, tail):
        yield Violation("evidence", relation.id, "is not at its entities' lowest common ancestor")
    near = {*tree.lineage(head), *tree.lineage(tail)}
    for evidence in relation.evidence:
        node = tree.nodes.get(evidence.node_id)
        if node is None or not (node.id in near or node.type == "Connector"):
            yield Violation("evidence", relation.id, f"cites the unrelated {evidence.node_id}")
        elif not evidence.holds_in(node):
            yield Violation("evidence", relation.id, f"cites {evidence.span!r}, not in its source")
