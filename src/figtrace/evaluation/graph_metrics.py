"""Table 1's metrics for one diagram: section 4.2 and Appendix A of SciVSG, and arrows."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from statistics import fmean
from typing import NamedTuple

from rapidfuzz import fuzz, process

from figtrace.diagram import Diagram
from figtrace.evaluation.alignment import align_nodes
from figtrace.evaluation.facts import Arrow, Facts, arrow, attached_triples

METRICS = {
    "node_f1": "Node-type macro-F1",
    "edge_f1": "Parent-child Edge-F1",
    "arrow_f1": "Arrow F1",
    "arrow_text_f1": "Arrow F1, by text",
    "entity_f1": "Entity F1",
    "sg_precision": "SG precision",
    "sg_recall": "SG recall",
    "sg_f1": "SG F1",
    "ssg_precision": "SSG precision",
    "ssg_recall": "SSG recall",
    "ssg_f1": "SSG F1",
}
SAME_TEXT = 80  # percent similarity: a misread letter in five still names the same unit
_NOTHING = Diagram(width=1, height=1)


class Overlap(NamedTuple):
    """None where a figure says nothing: recall with no gold, and all three with no items at all."""

    precision: float | None
    recall: float | None
    f1: float | None


def overlap(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Overlap:
    """Equation 1. Predicting nothing where there is something scores 0 on all three."""
    wanted, given = Counter(gold), Counter(predicted)
    if not wanted and not given:
        return Overlap(None, None, None)
    hits = (wanted & given).total()
    return Overlap(
        hits / given.total() if given else 0.0,
        hits / wanted.total() if wanted else None,
        2 * hits / (wanted.total() + given.total()),
    )


def score_diagram(gold: Facts, predicted: Facts, min_overlap: float) -> dict[str, float]:
    """Only the metrics that this gold can give."""
    scores = {"arrow_text_f1": _arrows_by_text(gold.text_arrows, predicted.text_arrows)}
    has_claims = bool(gold.entities or gold.triples)
    if has_claims:
        scores["entity_f1"] = overlap(gold.entities, predicted.entities).f1
        scores |= _named("sg", overlap(gold.triples, predicted.triples))
    if truth := gold.diagram:
        read = predicted.diagram or _NOTHING
        aligned = align_nodes(read, truth, min_overlap)

        def as_gold(node_id: str) -> str:
            return aligned.get(node_id, f"\0unaligned {node_id}")

        scores["node_f1"] = _node_f1(truth, read, as_gold)
        scores["edge_f1"] = overlap(_edges(truth), _edges(read, as_gold)).f1
        scores["arrow_f1"] = overlap(_arrows(truth), _arrows(read, as_gold)).f1
        if has_claims:
            items = {(*item[:3], *map(as_gold, item[3:])) for item in attached_triples(read)}
            scores |= _named("ssg", overlap(attached_triples(truth), items))
    return {name: value for name in METRICS if (value := scores.get(name)) is not None}


def _named(prefix: str, found: Overlap) -> dict[str, float | None]:
    return {f"{prefix}_{name}": value for name, value in found._asdict().items()}


def _node_f1(gold: Diagram, predicted: Diagram, as_gold: Callable[[str], str]) -> float:
    """Over the types that either has: a perfect reading of a diagram without Images scores 1."""
    by_type = (
        overlap(
            (node.id for node in gold.nodes if node.type == kind),
            (as_gold(node.id) for node in predicted.nodes if node.type == kind),
        )
        for kind in sorted({node.type for node in (*gold.nodes, *predicted.nodes)})
    )
    return fmean(found.f1 or 0.0 for found in by_type)


def _edges(diagram: Diagram, name: Callable[[str], str] = str) -> set[tuple[str, str]]:
    return {(name(node.parent), name(node.id)) for node in diagram.nodes if node.parent is not None}


def _arrows(diagram: Diagram, name: Callable[[str], str] = str) -> set[Arrow]:
    return {arrow(name(link.source), name(link.target), link.directed) for link in diagram.links}


def _arrows_by_text(gold: tuple[Arrow, ...], predicted: tuple[Arrow, ...]) -> float | None:
    known = sorted({text for each in gold for text in each[:2]})

    def spelt(text: str) -> str:
        closest = process.extractOne(text, known, scorer=fuzz.ratio, score_cutoff=SAME_TEXT)
        return closest[0] if closest else text

    respelt = (arrow(spelt(source), spelt(target), way) for source, target, way in predicted)
    return overlap((arrow(*each) for each in gold), respelt).f1
