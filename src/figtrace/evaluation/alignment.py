"""Which predicted node stands for which gold node."""

from figtrace.diagram import Box, Diagram, Node
from figtrace.diagram.matching import CONNECTOR_THICKNESS, TIE_BREAK, best_pairs, widened


def align_nodes(predicted: Diagram, gold: Diagram, min_overlap: float) -> dict[str, str]:
    """Gold ids by predicted id: one to one, with the most IoU in all, whatever the types."""
    weights = [[0.0] * len(gold.nodes) for _ in predicted.nodes]
    theirs = [_measured(node, gold) for node in gold.nodes]
    for row, node in enumerate(predicted.nodes):
        box = _measured(node, predicted)
        for column, other in enumerate(gold.nodes):
            if (overlap := box.iou(theirs[column])) >= min_overlap:
                same_rank = (node.parent is None) == (other.parent is None)
                alike = (node.type == other.type) + (node.text == other.text) + same_rank
                weights[row][column] = overlap + TIE_BREAK * alike
    return {predicted.nodes[i].id: gold.nodes[j].id for i, j in best_pairs(weights)}


def _measured(node: Node, diagram: Diagram) -> Box:
    """In shares of the longer side, so that the two pictures may differ in size."""
    box = node.box.scaled(1 / max(diagram.width, diagram.height))
    return widened(box, CONNECTOR_THICKNESS) if node.type == "Connector" else box
