"""The 15 settings of SciVSG's Table 2, and the material that each one hands to an answerer."""

from itertools import product
from typing import NamedTuple

from figtrace.diagram import Diagram, FigureContext
from figtrace.documents.pixels import Picture
from figtrace.evaluation.readings import Reading
from figtrace.vision.answering import Material
from figtrace.vision.wording import triples_of

_TITLES = {"image": "Image", "context": "Cap+Ctx", "vlh": "VLH", "sg": "SG", "ssg": "SSG"}


class Setting(NamedTuple):
    name: str
    image: bool
    context: bool
    vlh: bool
    sg: bool
    ssg: bool

    @property
    def inputs(self) -> str:
        return ", ".join(title for field, title in _TITLES.items() if getattr(self, field))

    @property
    def has_graph(self) -> bool:
        return self.vlh or self.sg

    def material(self, picture: Picture | None, context: FigureContext, read: Reading) -> Material:
        """Without the paper's text, the graphs too are those that were read without it."""
        raw = picture if self.image else None, context if self.context else None
        if not (graphs := read.graphs if self.context else read.from_picture_alone):
            return Material(*raw)
        diagram = graphs.diagram
        layout = Diagram(width=diagram.width, height=diagram.height, nodes=diagram.nodes)
        triples = triples_of(diagram) if graphs.triples is None else graphs.triples
        return Material(
            *raw,
            hierarchy=layout if self.vlh else None,
            triples=triples if self.sg else None,
            claims=diagram if self.ssg else None,
        )


_RAW = (("image",), ("context",), ("image", "context"))
_GRAPHS = ((), ("vlh",), ("sg",), ("vlh", "sg"), ("vlh", "ssg"))
SETTINGS = tuple(
    Setting(f"S{number}", *(field in (*raw, *graphs) for field in _TITLES))
    for number, (raw, graphs) in enumerate(product(_RAW, _GRAPHS), start=1)
)
