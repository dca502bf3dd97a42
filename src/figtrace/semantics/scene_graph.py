"""Entities and relations on top of the layout hierarchy."""

from figtrace.diagram import Diagram, Entity, Evidence, Relation, Tree
from figtrace.settings.semantics import SemanticsSettings


def build_scene_graph(diagram: Diagram, settings: SemanticsSettings) -> Diagram:
    """One entity for each labelled node, and one relation for each arrow between two of them."""
    tree = Tree(diagram.nodes)
    named = [node for node in diagram.nodes if node.type != "Connector" and node.text.strip()]
    entities = {
        node.id: Entity(
            id=f"e{number}",
            node=node.id,
            mention=node.text,
            type="Method",
            evidence=Evidence(source="ocr", node_id=node.id, span=node.text, char_offset=0),
        )
        for number, node in enumerate(named, start=1)
    }
    links = [link for link in diagram.links if {link.source, link.target} <= entities.keys()]
    relations = [
        Relation(
            id=f"r{number}",
            head=entities[link.source].id,
            label="Precede",
            tail=entities[link.target].id,
            node=tree.lowest_common_ancestor(link.source, link.target) or "",
            evidence=(entities[link.source].evidence, entities[link.target].evidence),
        )
        for number, link in enumerate(links, start=1)
    ]
    claims = {"entities": tuple(entities.values()), "relations": tuple(relations)}
    return type(diagram)(**dict(diagram) | claims)
