"""RapidOCR against EasyOCR, inside the reader, on English raster diagrams.

    python benchmarks/ocr_engines.py LABELS PAPERS EASYOCR_WEIGHTS

Prints the share of the labelled units' words that each reads exactly, and its CPU time.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from time import process_time

from reader_speed import labelled_artwork

from figtrace.documents.artwork import Artwork
from figtrace.reading import read_text
from figtrace.settings.reading import ReadingSettings


def words(texts: Iterable[str]) -> Counter[str]:
    return Counter(re.findall("[a-z0-9]+", " ".join(texts).lower()))


def main(labels: Path, papers: Path, weights: Path) -> None:
    cases = [
        (words(node["text"] for node in case["nodes"]), Artwork(artwork.picture))
        for case, artwork, _ in labelled_artwork(labels, papers)
        if not case["vector"] and case["language"] == "en"
    ]
    total = sum(wanted.total() for wanted, _ in cases)
    print(f"{len(cases)} diagrams, {total} words")
    easy = ReadingSettings(ocr="easyocr", easyocr_languages=("en",), easyocr_models=weights)
    for settings in (ReadingSettings(), easy):
        read_text(Artwork(cases[0][1].picture[:200, :200].copy()), settings)  # loads its models
        started, right = process_time(), 0
        for wanted, artwork in cases:
            right += (wanted & words(line.text for line in read_text(artwork, settings))).total()
        seconds = (process_time() - started) / len(cases)
        print(f"{settings.ocr}: {right / total:.1%} of the words, {seconds:.1f} CPU s a diagram")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
