"""What the stages have found in one paper so far, and the document that it makes."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from figtrace.diagram import Diagram, Document, Figure, FigureContext, Record, Region
from figtrace.documents.text_line import TextLine
from figtrace.papers.crops import PAPER_PREFIX
from figtrace.papers.figures import Extraction
from figtrace.papers.screening import Screening, refine
from figtrace.vision.usage import Usage

NO_READER = "none"
_UNSCREENED = {"kind": "other", "kind_reason": "not screened yet"}


class Marks(Record):
    regions: tuple[Region, ...] = ()
    reason: str | None = None  # why the diagram is unreadable


class Findings(BaseModel):
    """One field for each stage. The mappings go by a diagram's place among the figures."""

    figures: Extraction | None = None
    screening: tuple[Screening, ...] = ()
    text: dict[int, tuple[TextLine, ...]] = {}
    regions: dict[int, Marks] = {}
    hierarchy: dict[int, Diagram] = {}
    snippets: dict[int, Diagram] = {}
    scene_graph: dict[int, Diagram] = {}
    # What those two stages asked of a model, where they asked one.
    regions_usage: dict[int, Usage] = {}
    scene_graph_usage: dict[int, Usage] = {}

    @classmethod
    def of_outputs(cls, outputs: Mapping[str, str]) -> "Findings":
        fields: dict[str, Any] = {}
        for output in outputs.values():
            fields |= json.loads(output)
        return cls.model_validate(fields)

    def output(self, stage: str) -> str:
        return self.model_dump_json(include={stage, f"{stage}_usage"})

    @property
    def usage(self) -> list[tuple[str, int, Usage]]:
        """Each with its stage, and its diagram's place."""
        stages = {"regions": self.regions_usage, "scene_graph": self.scene_graph_usage}
        return [(name, *each) for name, used in stages.items() for each in used.items()]

    @property
    def extraction(self) -> Extraction:
        assert self.figures is not None, "the figures stage comes first"
        return self.figures

    @property
    def diagrams(self) -> list[int]:
        return [i for i, screening in enumerate(self.screening) if screening.kind == "diagram"]

    def figure_ids(self, sha256: str) -> list[str]:
        """Safe as file names, and distinct even where a page prints a number twice."""
        ids, uses = [], Counter[str]()
        for figure in self.extraction.figures:
            number = re.sub(r"[^0-9A-Za-z.-]", "_", figure.number or "")
            name = f"{sha256[:PAPER_PREFIX]}-p{figure.page}" + (f"-{number}" if number else "")
            uses[name.lower()] += 1
            ids.append(name if uses[name.lower()] == 1 else f"{name}~{uses[name.lower()]}")
        return ids

    def context(self, index: int) -> FigureContext:
        figure = self.extraction.figures[index]
        return FigureContext(
            caption=figure.caption_parts,
            citations=figure.citations,
            paragraphs=self.extraction.paragraphs,
        )

    def document(self, source: str, sha256: str, reader: str) -> Document:
        return Document(
            source=source,
            sha256=sha256,
            reader=reader,
            pages=self.extraction.pages,
            reason=self.extraction.reason,
            figures=tuple(self._figure(*place) for place in enumerate(self.figure_ids(sha256))),
        )

    def _figure(self, index: int, figure_id: str) -> Figure:
        found = self.extraction.figures[index]
        fields: dict[str, Any] = {"id": figure_id}
        fields |= {name: value for name, value in found if name in Figure.model_fields}
        if not self.screening:
            return Figure(**fields | _UNSCREENED, status="skipped")
        screening = self.screening[index]
        stages = (self.scene_graph, self.snippets, self.hierarchy)
        if diagram := next((stage[index] for stage in stages if index in stage), None):
            screened = dict(refine(screening, diagram))
            return Figure(**fields | screened | dict(diagram), status="read")
        fields |= dict(screening)
        if index in self.regions and (reason := self.regions[index].reason):
            return Figure(**fields, status="unreadable", reason=reason)
        reason = "only figures were asked for" if screening.kind == "diagram" else "not a diagram"
        return Figure(**fields, status="skipped", reason=reason)
