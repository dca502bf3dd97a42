"""`figtrace parse --figures-only`, start-up included, against a plain pypdfium2 text pass.

Both run as processes on one core, in turns, over the PDFs of a folder that are not scans. Each
keeps its best round. Needs Linux.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2 as pdfium

from figtrace.papers.figures.pages import read_pages
from figtrace.settings.limits import Limits

GOAL = 8
TEXT_PASS = """
import sys, pypdfium2
for path in sys.argv[1:]:
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()
"""


def timed(command: list[str]) -> tuple[float, float]:
    """CPU and wall seconds."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), time.perf_counter() - start


def pages_without_ocr(path: Path) -> int:
    """The PDF's page count, or 0 if it is a scan."""
    with pdfium.PdfDocument(path) as document:
        scanned = [page.scanned for page in read_pages(document, Limits())]
    return 0 if sum(scanned) > len(scanned) / 2 else len(scanned)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    counts = {str(path): pages_without_ocr(path) for path in sorted(options.folder.glob("*.pdf"))}
    paths, pages = [path for path, count in counts.items() if count], sum(counts.values())
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    figtrace = str(Path(sys.executable).with_name("figtrace"))
    plain, ours = [], []
    for _ in range(options.rounds):
        plain.append(timed([sys.executable, "-c", TEXT_PASS, *paths]))
        with tempfile.TemporaryDirectory() as out:
            ours.append(timed([figtrace, "parse", *paths, "-o", out, "--figures-only", "-j", "1"]))
    print(f"{len(paths)} PDFs, {pages} pages")
    ratios = []
    for clock, name in enumerate(("CPU", "wall")):
        base, own = (min(run[clock] for run in runs) for runs in (plain, ours))
        ratios.append(own / base)
        print(
            f"{name}: text pass {base:.2f} s, figures {own:.2f} s ({pages / own:.0f} pages/s), "
            f"ratio {own / base:.1f} (goal: {GOAL} at most)"
        )
    return int(max(ratios) > GOAL)


if __name__ == "__main__":
    sys.exit(main())
