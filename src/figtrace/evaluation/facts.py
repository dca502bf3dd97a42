"""A diagram as the sets that SciVSG's metrics compare."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from figtrace.diagram import Diagram
from figtrace.diagram.matching import loosely, normalised

Arrow = tuple[str, str, bool]  # source, target, and whether it is directed


def arrow(source: str, target: str, directed: bool) -> Arrow:
    """A plain line is the same from either end."""
    return (source, target, True) if directed else (min(source, target), max(source, target), False)


def text_arrows(arrows: Iterable[Arrow], texts: Mapping[str, str]) -> tuple[Arrow, ...]:
    """Each arrow by the texts at its ends, where both have one. Texts may repeat, so may these."""
    distinct = sorted({arrow(*each) for each in arrows})
    named = ((loosely(texts[a]), loosely(texts[b]), directed) for a, b, directed in distinct)
    return tuple(each for each in named if each[0] and each[1])


@dataclass(frozen=True)
class Facts:
    """What can be compared without boxes, and the diagram itself where there is one."""

    diagram: Diagram | None = None
    text_arrows: tuple[Arrow, ...] = ()
    entities: frozenset[tuple[str, str]] = frozenset()
    triples: frozenset[tuple[str, str, str]] = frozenset()

    @classmethod
    def of(cls, diagram: Diagram, triples: Iterable[tuple[str, str, str]] | None = None) -> "Facts":
        """`triples` are given where a reader makes them in a stage of their own."""
        if triples is None:
            triples = (item[:3] for item in attached_triples(diagram))
        arrows = [(link.source, link.target, link.directed) for link in diagram.links]
        return cls(
            diagram,
            text_arrows(arrows, {node.id: node.text for node in diagram.nodes}),
            frozenset((normalised(entity.mention), entity.type) for entity in diagram.entities),
            frozenset((normalised(head), label, normalised(tail)) for head, label, tail in triples),
        )


def attached_triples(diagram: Diagram) -> set[tuple[str, str, str, str, str]]:
    """Head, label, tail, and the nodes of the head and the tail."""
    entities = {entity.id: entity for entity in diagram.entities}
    ends = ((entities[r.head], r.label, entities[r.tail]) for r in diagram.relations)
    return {(normalised(h.mention), r, normalised(t.mention), h.node, t.node) for h, r, t in ends}
