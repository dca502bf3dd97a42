"""Rebuild the sample gold, after the papers: `python samples/build_gold.py`."""

import tomllib
from pathlib import Path
from typing import Any
from unittest.mock import patch

import diagrams
from fonts import register_fonts
from reportlab.graphics.shapes import Group
from sketch import Sketch, Unit
from typesetting import BITMAP_SCALE, as_bitmap

from figtrace.diagram import Box, Diagram, Link, NodeType, Region, build_hierarchy
from figtrace.diagram.gold import GoldDiagram, Question
from figtrace.papers.figures import extract_figures
from figtrace.papers.findings import Findings
from figtrace.settings import Settings
from figtrace.store.keys import file_sha256
from figtrace.vision.grounding import SemanticSceneGraph, grounded

HERE = Path(__file__).parent
SETTINGS = Settings()
UNUSED = {"questions": {"__all__": {"evidence", "module"}}}
SHAPES = {"box": "rounded rectangle", "pill": "stadium"}


class RecordingSketch(Sketch):
    """Notes each thing that is drawn, with the box of its ink."""

    def __init__(self, *size: float, **fonts: str) -> None:
        super().__init__(*size, **fonts)
        self.drawing.__dict__["regions"] = self.regions = list[Region]()
        self.noted = 0

    def module(self, box: tuple[float, ...], title: str, *rest: Any, **options: Any) -> None:
        super().module(box, title, *rest, **options)
        self._note("Branch", title)

    def unit(
        self, text: str, at: Any, tone: Any, shape: Any = "box", *rest: Any, **options: Any
    ) -> Unit:
        unit = super().unit(text, at, tone, shape, *rest, **options)
        self._note("TextBlock", text.replace("\n", " "), shape=SHAPES.get(shape, shape))
        return unit

    def arrow(self, *route: Any, label: str = "", dashed: bool = False) -> None:
        super().arrow(*route, label=label, dashed=dashed)
        link = Link(source=self._unit_at(route[0]), target=self._unit_at(route[-1]), label=label)
        self._note("Connector", label, links=(link,))

    def label(self, at: Any, text: str, size: float = 7.5) -> None:
        placed_by_hand = len(self.drawing.contents) == self.noted
        super().label(at, text, size)
        if placed_by_hand:  # it belongs to the arrow before it
            arrow = self.regions.pop()
            self._note(
                "Connector", text, links=(arrow.links[0].model_copy(update={"label": text}),)
            )
            box = Box.around([arrow.box, self.regions[-1].box])
            self.regions[-1] = self.regions[-1].model_copy(update={"box": box})

    def _unit_at(self, point: tuple[float, float]) -> str:
        end = Box(*point, *point).scaled(BITMAP_SCALE)
        units = (region for region in self.regions if region.type == "TextBlock")
        return min(units, key=lambda unit: unit.box.gap(end)).id

    def _note(self, kind: NodeType, text: str, **fields: Any) -> None:
        left, low, right, high = Group(*self.drawing.contents[self.noted :]).getBounds()
        self.noted, height = len(self.drawing.contents), self.drawing.height
        box = Box(left, height - high, right, height - low).scaled(BITMAP_SCALE).rounded()
        self.regions.append(Region(id=str(self.noted), type=kind, box=box, text=text, **fields))


def origin_of(paper: str, number: str = "") -> dict[str, Any]:
    """The figure's ids and context. An image has no number."""
    limits, figures, reading = SETTINGS.limits, SETTINGS.figures, SETTINGS.reading
    found = extract_figures(HERE / "papers" / paper, limits, figures, reading)
    (index,) = (n for n, figure in enumerate(found.figures) if (figure.number or "") == number)
    findings, paper_id = Findings(figures=found), file_sha256(HERE / "papers" / paper)
    ids = {"figure_id": findings.figure_ids(paper_id)[index], "paper_id": paper_id}
    return ids | {"context": findings.context(index)}


def with_claims(diagram: Diagram, labels: dict[str, Any]) -> Diagram:
    def node_of(mention: str) -> str:
        (node,) = (n for n in diagram.nodes if mention in (n.text, n.text.partition(") ")[2]))
        return node.id

    entities = [
        {"id": mention, "node": node_of(mention), "mention": mention, "type": kind}
        for kind, mentions in labels["entities"].items()
        for mention in mentions
    ]
    relations = [
        {"head": head, "label": label, "tail": tail}
        | {"evidence": [{"node": node_of(end), "span": end} for end in (head, tail)]}
        for head, label, tail in labels["relations"]
    ]
    claimed = SemanticSceneGraph.model_validate({"entities": entities, "relations": relations})
    diagram, dropped = grounded(claimed, diagram)
    if dropped:
        raise SystemExit("labels.toml has a relation whose head or tail is no entity")
    return diagram


def main() -> None:
    register_fonts()
    (folder := HERE / "gold").mkdir(exist_ok=True)
    for name, labels in tomllib.loads((HERE / "labels.toml").read_text("utf-8")).items():
        with patch.object(diagrams, "Sketch", RecordingSketch):
            drawing = getattr(diagrams, name)()
        stem, picture = name.replace("_", "-"), as_bitmap(drawing)
        picture.save(folder / f"{stem}.png", optimize=True)
        nodes = build_hierarchy(drawing.regions, *picture.size)
        diagram = Diagram(width=picture.width, height=picture.height, nodes=nodes)
        gold = GoldDiagram(
            labels="model-labelled",
            picture=f"{stem}.png",
            language=labels["language"],
            genre=labels["genre"],
            **origin_of(*labels["figure"]),
            diagram=with_claims(diagram, labels),
            questions=tuple(
                Question(category=category, question=question, answer=answer)
                for category, question, answer in labels["questions"]
            ),
        )
        (folder / f"{stem}.json").write_text(gold.model_dump_json(exclude=UNUSED) + "\n", "utf-8")


if __name__ == "__main__":
    main()
