"""RapidOCR, whose English and Chinese models come in its wheel."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from figtrace.diagram import Box
from figtrace.documents.ocr import OcrEngine, Recognition
from figtrace.documents.pixels import Picture, resized

LONGEST_SIDE = 4096
MOST_PIXELS = 2_600_000  # detection time and memory grow with the area
LINE_HEIGHT = 48  # what the recogniser takes


class RapidOcr(OcrEngine):
    @cached_property
    def _engine(self) -> Any:
        from rapidocr import RapidOCR

        return RapidOCR(
            params={
                "Global.use_cls": False,
                "Global.log_level": "error",
                "Global.use_preprocess_img": False,
                "Global.use_vertical_padding": False,
                "Det.limit_type": "max",
                "Det.limit_side_len": LONGEST_SIDE,
                # Work is spread over processes, one a core.
                "EngineConfig.onnxruntime.intra_op_num_threads": 1,
                "EngineConfig.onnxruntime.inter_op_num_threads": 1,
                "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
                # Lines go one at a time and unpadded: padding to 320 pixels doubles the time.
                "Rec.rec_img_shape": [3, LINE_HEIGHT, LINE_HEIGHT],
            }
        )

    def detect(self, picture: Picture) -> list[Box]:
        height, width = picture.shape[:2]
        scale = min(1.0, LONGEST_SIDE / max(height, width), (MOST_PIXELS / height / width) ** 0.5)
        small = resized(picture, scale)
        # The detector would stretch the picture to a multiple of 32.
        padding = [(0, -side % 32) for side in small.shape[:2]]
        padded = np.pad(small, [*padding, (0, 0)], mode="edge")
        found = self._engine(padded[..., ::-1].copy(), use_det=True, use_rec=False).boxes
        boxes = [Box.of_points(quad).scaled(1 / scale) for quad in ([] if found is None else found)]
        frame = Box(0, 0, width, height)
        return [inside for box in boxes if (inside := box.intersection(frame)) and inside.area]

    def recognise(self, crops: Sequence[Picture]) -> list[Recognition]:
        lines = [resized(crop[..., ::-1], LINE_HEIGHT / crop.shape[0]) for crop in crops]
        results = [self._engine(line, use_det=False, use_rec=True) for line in lines]
        return [(r.txts[0], float(r.scores[0])) if r.txts else ("", 0.0) for r in results]
