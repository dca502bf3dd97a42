"""The reader's CPU time: on vector diagrams, and on raster ones against a plain RapidOCR pass.

python benchmarks/reader_speed.py LABELS PAPERS
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from rapidocr import RapidOCR

from figtrace.diagram import build_hierarchy
from figtrace.documents.artwork import Artwork
from figtrace.papers.figures import extract_figures, figure_artwork
from figtrace.reading import read_regions, read_text
from figtrace.settings import Settings

SETTINGS = Settings()
PLAIN_OCR = {
    "Global.use_cls": False,
    "Global.log_level": "error",
    "Det.limit_type": "max",
    "Det.limit_side_len": 1600,
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
}


def labelled_artwork(labels: Path, papers: Path) -> Iterator[tuple[dict[str, Any], Artwork, float]]:
    """Each labelled diagram that is found, with the CPU seconds that capturing it took."""
    for path in sorted(labels.glob("*.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        paper = papers / f"{case['paper']}.pdf"
        found = extract_figures(paper, SETTINGS.limits, SETTINGS.figures, SETTINGS.reading)
        for figure in found.figures:
            if (figure.page, figure.number) == (case["page"], case["number"]):
                started = process_time()
                artwork = figure_artwork(paper, figure, SETTINGS.limits)
                yield case, artwork, process_time() - started


def seconds_to_read(artwork: Artwork) -> float:
    started = process_time()
    reading = read_regions(artwork, read_text(artwork, SETTINGS.reading))
    build_hierarchy(reading.regions, artwork.picture.shape[1], artwork.picture.shape[0])
    return process_time() - started


def main(labels: Path, papers: Path) -> None:
    cases, plain = list(labelled_artwork(labels, papers)), RapidOCR(params=PLAIN_OCR)
    warm_up = Artwork(cases[0][1].picture[::2, ::2].copy())  # loads every model
    seconds_to_read(warm_up)
    plain(warm_up.picture)
    vector, raster, ratios = [], [], []
    for case, artwork, capturing in cases:
        ours = capturing + seconds_to_read(artwork)
        (vector if case["vector"] else raster).append(ours)
        if not case["vector"]:
            started = process_time()
            plain(artwork.picture)
            ratios.append(ours / (process_time() - started))
    print(f"{len(vector)} vector diagrams: median {median(vector):.2f} CPU s")
    print(f"{len(raster)} raster diagrams: median {median(raster):.2f} CPU s,", end=" ")
    print(f"{median(ratios):.2f} times a plain RapidOCR pass")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
