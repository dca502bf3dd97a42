"""Running the marks network."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from scipy.special import expit

from figtrace.diagram import Box
from figtrace.documents.pixels import Picture, window
from figtrace.reading.geometry import Plane, Route, values_at
from figtrace.reading.layers import Layer

WEIGHTS = Path(__file__).parent / "weights" / "marks.onnx"


@dataclass(frozen=True, eq=False)
class Maps:
    """Probabilities for each pixel of `picture`."""

    picture: Picture
    lines: Plane
    halves: Plane  # one for each `Layer`, at half size

    def whole(self, layer: Layer) -> Plane:
        return np.asarray(cv2.resize(self.halves[layer], None, fx=2, fy=2), dtype=np.float32)

    def along(self, layer: Layer, points: Route) -> Plane:
        return values_at(self.halves[layer], points / 2)

    def near_line(self, points: Route) -> Plane:
        """The line map along points that may be a pixel off."""
        shifts = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
        return np.asarray(np.max([values_at(self.lines, points + s) for s in shifts], axis=0))

    def flow(self, points: Route) -> Plane:
        return values_at(self.halves[Layer.FLOW_X :].transpose(1, 2, 0), points / 2)

    def mean_in(self, layer: Layer, box: Box) -> float:
        values = self.halves[layer][window(box.scaled(0.5))]
        return float(values.mean()) if values.size else 0.0


@cache
def _session(weights: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # work is spread over processes, one a core
    cv2.setNumThreads(1)
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def see(picture: Picture, twice: bool) -> Maps:
    """Twice, it also looks at the mirror image and takes the mean, which evens out its slips."""
    return _see(picture.tobytes(), picture.shape, twice)


@lru_cache(maxsize=1)  # a figure's text and its regions are read one after the other
def _see(content: bytes, shape: tuple[int, ...], twice: bool) -> Maps:
    picture = np.frombuffer(content, np.uint8).reshape(shape)
    maps = run_network(picture, WEIGHTS)
    if not twice:
        return maps
    mirrored = run_network(picture[:, ::-1], WEIGHTS)
    mirrored.halves[Layer.FLOW_X] *= -1
    lines, halves = maps.lines + mirrored.lines[:, ::-1], maps.halves + mirrored.halves[..., ::-1]
    return Maps(picture, lines / 2, halves / 2)


def run_network(picture: Picture, weights: Path) -> Maps:
    pixels = np.ascontiguousarray(picture.transpose(2, 0, 1)[None], np.float32)
    lines, layers = _session(weights).run(None, {"pixels": pixels})
    layers[0, : Layer.FLOW_X] = expit(layers[0, : Layer.FLOW_X])
    return Maps(picture, expit(lines[0, 0]), layers[0])
