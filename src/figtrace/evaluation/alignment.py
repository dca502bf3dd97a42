"""Which predicted node stands for which gold node."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from figtrace.diagram import Box, Diagram, Node

# A level line's box is a few pixels high, so one pixel would halve its IoU. A Connector's box is
# first widened to this share of the picture's longer side: about the size of an arrowhead.
CONNECTOR_THICKNESS = 0.02
TIE_BREAK = 1e-6  # among equal boxes, the same type, text and rank go together


def align_nodes(predicted: Diagram, gold: Diagram, min_overlap: float) -> dict[str, str]:
    """Gold ids by predicted id: one to one, with the most IoU in all, whatever the types."""
    weights = np.zeros((len(predicted.nodes), len(gold.nodes)))
    theirs = [_measured(node, gold) for node in gold.nodes]
    for row, node in enumerate(predicted.nodes):
        box = _measured(node, predicted)
        for column, other in enumerate(gold.nodes):
            if (overlap := box.iou(theirs[column])) >= min_overlap:
                same_rank = (node.parent is None) == (other.parent is None)
                alike = (node.type == other.type) + (node.text == other.text) + same_rank
                weights[row, column] = overlap + TIE_BREAK * alike
    pairs = zip(*linear_sum_assignment(weights, maximize=True), strict=True)
    return {predicted.nodes[i].id: gold.nodes[j].id for i, j in pairs if weights[i, j]}


def _measured(node: Node, diagram: Diagram) -> Box:
    """In shares of the longer side, so that the two pictures may differ in size."""
    box = node.box.scaled(1 / max(diagram.width, diagram.height))
    if node.type != "Connector":
        return box
    across, down = (max(0.0, CONNECTOR_THICKNESS - side) / 2 for side in (box.width, box.height))
    return Box(box.left - across, box.top - down, box.right + across, box.bottom + down)
