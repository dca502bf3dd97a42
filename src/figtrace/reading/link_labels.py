"""Which loose text labels which connection."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from shapely import Point

from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.linking import Connection
from figtrace.reading.marks import Shape

LABEL_REACH = 1.45 * EM


def label_cost(block: Shape, connection: Connection) -> float:
    """How badly a block of text fits a connection as its label, in pixels."""
    centre = Point(block.box.centre)
    gap = connection.path.distance(block.outline)
    share = connection.path.project(centre, normalized=True)
    off_the_end = 0.5 * EM * (not 0.02 < share < 0.98)
    return float(
        gap + 0.12 * connection.path.distance(centre) + 0.2 * EM * abs(share - 0.5) + off_the_end
    )


def attach_labels(connections: Sequence[Connection], blocks: Sequence[Shape]) -> list[Shape]:
    """Gives each block to the connection that it fits best. Returns those that were taken."""
    if not connections or not blocks:
        return []
    costs = np.array([[label_cost(block, c) for c in connections] for block in blocks])
    # One label each comes first; a second on one connection, or none, costs more.
    fallback = np.minimum(costs.min(axis=1) + 0.5 * EM, LABEL_REACH)
    spare = np.where(np.eye(len(blocks), dtype=bool), fallback, np.inf)
    taken = []
    for row, column in zip(*linear_sum_assignment(np.hstack([costs, spare])), strict=True):
        column = column if column < len(connections) else costs[row].argmin()
        if costs[row, column] < LABEL_REACH:
            connections[column].lines += blocks[row].lines
            taken.append(blocks[row])
    return taken
