"""The reader on generated diagrams that it was not trained on.

    python benchmarks/reader_generated.py OUT [CHARTS] [STYLED]

Reads FlowchartQA charts drawn by Graphviz's own renderer (200), and styled diagrams as vector PDF
and as bitmap (100 of each). Writes OUT/labels and OUT/parsed for scoring, and prints how often
units and links are right at each level of confidence.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import fmean

import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from rapidfuzz import fuzz

from figtrace.diagram import Box, Diagram, Link, Node, Tree, build_hierarchy
from figtrace.documents.artwork import Artwork, capture
from figtrace.documents.pdf import render
from figtrace.flowcharts import ChartMaker, chart_diagram
from figtrace.flowcharts.styled.generate import styled_diagram
from figtrace.reading import read_regions, read_text
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.settings.reading import ReadingSettings

LEVELS = (0.0, 0.5, 0.7, 0.9)


def cases(charts: int, styled: int) -> Iterator[tuple[str, Artwork, Diagram]]:
    maker = ChartMaker(FlowchartSettings(renderer="graphviz"))
    for index in range(charts):
        chart = maker.chart("test", index)
        picture = np.asarray(Image.open(BytesIO(chart["image"]["bytes"])).convert("RGB"))
        yield "graphviz", Artwork(picture), chart_diagram(chart)
    for seed in range(1000, 1000 + styled):
        drawn = styled_diagram(seed)
        with pdfium.PdfDocument(drawn.pdf) as document:
            page = document[0]
            whole = Box(0, 0, *page.get_size())
            vector = capture(page, whole, render(page, whole, 2))
        for family, artwork in (
            ("styled-vector", vector),
            ("styled-bitmap", Artwork(drawn.bitmap(1.3))),
        ):
            yield family, artwork, drawn.truth(*artwork.picture.shape[1::-1])


def as_labels(name: str, family: str, truth: Diagram) -> dict[str, object]:
    tree = Tree(truth.nodes)
    modules = [node for node in truth.nodes[1:] if node.type == "Branch"]
    return {
        "id": name,
        "family": family,
        "language": "en",
        "nodes": [{"id": unit.id, "text": unit.text} for unit in truth.units],
        "edges": [link.model_dump(exclude={"path"}) for link in truth.links],
        "groups": [
            {"id": m.id, "text": m.text, "members": [child.id for child in tree.children(m.id)]}
            for m in modules
        ],
    }


def verdicts(read: Diagram, truth: Diagram) -> Iterator[tuple[str, float, bool]]:
    """For each labelled unit and each link: its confidence, and whether it is right."""

    def twin(node: Node) -> Node:
        return max(
            (n for n in truth.nodes if n.type != "Connector"), key=lambda n: n.box.iou(node.box)
        )

    def key(link: Link, source: str, target: str) -> object:
        return (source, target) if link.directed else frozenset((source, target))

    twins = {node.id: twin(node) for node in read.nodes}
    wanted = {key(link, link.source, link.target) for link in truth.links}
    for unit in [unit for unit in read.units if unit.text]:
        yield (
            "units",
            unit.confidence,
            fuzz.ratio(unit.text.lower(), twins[unit.id].text.lower()) >= 80,
        )
    for link in read.links:
        yield (
            "links",
            link.confidence,
            key(link, twins[link.source].id, twins[link.target].id) in wanted,
        )


def main(out: Path, charts: int = 200, styled: int = 100) -> None:
    judged = defaultdict(list)
    for index, (family, artwork, truth) in enumerate(cases(charts, styled)):
        regions = read_regions(artwork, read_text(artwork, ReadingSettings())).regions
        nodes = build_hierarchy(regions, truth.width, truth.height)
        read, name = (
            Diagram(width=truth.width, height=truth.height, nodes=nodes),
            f"{family}-{index}",
        )
        files = {
            "labels": as_labels(name, family, truth),
            "parsed": {"figures": [read.model_dump()]},
        }
        for folder, content in files.items():
            (out / folder).mkdir(parents=True, exist_ok=True)
            (out / folder / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
        for what, confidence, right in verdicts(read, truth) if family != "graphviz" else ():
            judged[what, max(level for level in LEVELS if level <= confidence)].append(right)
    for (what, level), rights in sorted(judged.items()):
        print(f"styled {what}, confidence from {level}: {fmean(rights):.0%} of {len(rights)} right")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
