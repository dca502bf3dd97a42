"""How wrong the network is."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from figtrace.models.marks.targets import FLOWING, STROKE
from figtrace.reading.layers import Layer

# Thin and rare marks weigh more, or the network would spend itself on areas.
LINE_WEIGHT = 16.0
WEIGHTS = {
    Layer.HEAD: 30.0,
    Layer.TAIL: 10.0,
    Layer.UNIT: 2.5,
    Layer.RIM: 6.0,
    Layer.FRAME: 6.0,
    Layer.PICTURE: 2.5,
    Layer.TEXT: 3.0,
    Layer.BRACE: 8.0,
}
DASHED_WEIGHT, FLOW_WEIGHT = 1.0, 1.5


def loss(line_logits: Tensor, logits: Tensor, lines: Tensor, halves: Tensor) -> Tensor:
    line_logits, logits = line_logits.float(), logits.float()
    weights = torch.tensor([*WEIGHTS.values()], device=logits.device).view(1, -1, 1, 1)
    marks = cross_entropy(logits[:, : len(WEIGHTS)], halves[:, : len(WEIGHTS)], weights)
    dashed = cross_entropy(logits[:, Layer.DASHED], halves[:, Layer.DASHED], halves[:, STROKE])
    flow = slice(Layer.FLOW_X, Layer.FLOW_Y + 1)
    # The direction counts most on the arrowhead, where it can always be seen.
    certain = (halves[:, FLOWING] > 0.99) * (1 + 4 * halves[:, Layer.HEAD])
    astray = (logits[:, flow] - (2 * halves[:, flow] - 1)).square().sum(dim=1) * certain
    return (
        LINE_WEIGHT * cross_entropy(line_logits, lines)
        + len(WEIGHTS) * marks
        + DASHED_WEIGHT * dashed
        + FLOW_WEIGHT * astray.mean()
    )
