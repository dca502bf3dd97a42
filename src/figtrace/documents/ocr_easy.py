"""EasyOCR, from the `easyocr` extra."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from figtrace.diagram import Box
from figtrace.documents.ocr import OcrEngine, OcrUnavailable, Recognition
from figtrace.documents.pixels import Picture


class EasyOcr(OcrEngine):
    def __init__(self, languages: Sequence[str], models: Path | None) -> None:
        try:
            import easyocr
            import torch
        except ImportError as error:
            raise OcrUnavailable("EasyOCR is not installed: add the easyocr extra") from error
        torch.set_num_threads(1)  # work is spread over processes, one a core
        warnings.filterwarnings("ignore", message=".*pin_memory.*")
        try:
            self._reader = easyocr.Reader(
                list(languages),
                gpu=False,
                verbose=False,
                quantize=False,
                model_storage_directory=str(models) if models else None,
                download_enabled=models is None,
            )
        except (OSError, ValueError) as error:
            raise OcrUnavailable(
                f"EasyOCR could not load weights for {', '.join(languages)} ({error}). "
                "Check reading.easyocr_languages, and set reading.easyocr_models to their folder."
            ) from error

    def detect(self, picture: Picture) -> list[Box]:
        (level,), (slanted,) = self._reader.detect(np.ascontiguousarray(picture), min_size=6)
        boxes = [
            Box.of_points([(left, top), (right, bottom)]) for left, right, top, bottom in level
        ]
        boxes += map(Box.of_points, slanted)
        frame = Box(0, 0, picture.shape[1], picture.shape[0])
        return [inside for box in boxes if (inside := box.intersection(frame)) and inside.area]

    def recognise(self, crops: Sequence[Picture]) -> list[Recognition]:
        greys = [cv2.cvtColor(np.ascontiguousarray(crop), cv2.COLOR_RGB2GRAY) for crop in crops]
        results = [self._reader.recognize(grey) for grey in greys]
        return [(found[0][1], float(found[0][2])) if found else ("", 0.0) for found in results]
