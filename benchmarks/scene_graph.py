"""Snippets and claims on reference graphs, so that the reader's mistakes play no part.

    python benchmarks/scene_graph.py LABELS PAPERS OUT

Writes a document for each paper to OUT, for scoring, and prints the CPU time against that of
finding the same papers' figures.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from time import process_time
from typing import Any

from figtrace.diagram import Box, Diagram, FigureContext, Link, Node
from figtrace.papers.figures import extract_figures
from figtrace.semantics import attach_evidence, build_scene_graph
from figtrace.settings import Settings

ANYWHERE = Box(0, 0, 1, 1)  # the labels have no boxes


def reference_diagram(labels: dict[str, Any]) -> Diagram:
    parents = {member: group["id"] for group in labels["groups"] for member in group["members"]}

    def node(name: str, **fields: Any) -> Node:
        return Node(id=name, parent=parents.get(name, "root"), box=ANYWHERE, **fields)

    nodes = [
        Node(id="root", type="Branch", parent=None, box=ANYWHERE),
        *(node(g["id"], type="Branch", text=g["text"]) for g in labels["groups"]),
        *(node(n["id"], type="TextBlock", shape="box", text=n["text"]) for n in labels["nodes"]),
        *(
            node(f"c{number}", type="Connector", text=edge["label"], links=[Link(**edge)])
            for number, edge in enumerate(labels["edges"])
        ),
    ]
    return Diagram(width=1, height=1, nodes=tuple(nodes))


def main(labels_folder: Path, papers: Path, out: Path) -> None:
    settings, cases = Settings(), defaultdict(list)
    for path in sorted(labels_folder.glob("*.json")):
        labels = json.loads(path.read_text(encoding="utf-8"))
        cases[labels["paper"]].append(labels)
    out.mkdir(parents=True, exist_ok=True)
    finding = relating = 0.0
    for paper, diagrams in cases.items():
        started = process_time()
        found = extract_figures(
            papers / f"{paper}.pdf", settings.limits, settings.figures, settings.reading
        )
        finding += process_time() - started
        contexts = {
            (f.page, f.number): FigureContext(
                caption=f.caption_parts, citations=f.citations, paragraphs=found.paragraphs
            )
            for f in found.figures
        }
        figures = []
        for labels in diagrams:
            context = contexts.get((labels["page"], labels["number"]), FigureContext())
            started = process_time()
            diagram = attach_evidence(reference_diagram(labels), context, settings.semantics)
            diagram = build_scene_graph(diagram, settings.semantics)
            relating += process_time() - started
            place = {"page": labels["page"], "number": labels["number"]}
            figures.append(place | diagram.model_dump(mode="json"))
        document = {"pages": found.pages, "figures": figures}
        (out / f"{paper}.json").write_text(json.dumps(document), encoding="utf-8")
    count = sum(map(len, cases.values()))
    print(f"{count} diagrams, {1000 * relating / count:.0f} CPU ms each")
    print(f"{relating / finding:.2f} times the cost of finding their papers' figures")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
