"""The protocol's first stage: from the picture alone to typed regions and their links."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field, model_validator

from figtrace.diagram import Box, Link, NodeType, Region
from figtrace.documents.pixels import Picture
from figtrace.vision.client import Reply, VisionModel
from figtrace.vision.wording import GRID, NODE_TYPES

PROMPT = f"""\
List every region of this scientific diagram. The types are:
{NODE_TYPES}

Give each region its own id. Measure its left, top, right and bottom from the picture's top left \
corner, from 0 to {GRID} across the width and from 0 to {GRID} down the height. A Branch's box \
holds all its members; give none for the whole picture.
`text` is a region's label or a Branch's title, exactly as printed and never translated, or "".
`shape` is the outline, such as rectangle, ellipse, diamond or cylinder, or "" where there is none.
Only a Connector has `links`: one for each pair of regions that it joins, with the arrowhead at \
`target`. A two-headed arrow has two, and a plain line is not `directed`."""

_Edge = Annotated[float, Field(ge=0, le=GRID)]


class DrawnLink(Reply):
    source: str
    target: str
    directed: bool


class DrawnRegion(Reply):
    id: str
    type: NodeType
    text: str
    shape: str
    left: _Edge
    top: _Edge
    right: _Edge
    bottom: _Edge
    links: list[DrawnLink]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if self.right < self.left or self.bottom < self.top:
            raise ValueError("right and bottom may not be less than left and top")
        if self.links and self.type != "Connector":
            raise ValueError("only a Connector has links")
        return self


class Layout(Reply):
    regions: list[DrawnRegion]

    @model_validator(mode="after")
    def _links_its_own_regions(self) -> Self:
        if twice := [name for name, n in Counter(r.id for r in self.regions).items() if n > 1]:
            raise ValueError(f"the id {twice[0]!r} is used twice")
        ends = {region.id for region in self.regions if region.type != "Connector"}
        for region in self.regions:
            if lost := {end for k in region.links for end in (k.source, k.target)} - ends:
                raise ValueError(f"{region.id!r} ends on {min(lost)!r}, which is no unit or Branch")
        return self


def read_regions(model: VisionModel, picture: Picture) -> list[Region]:
    """In the picture's pixels. Algorithm 1 then gives the parents, as it does for any reader."""
    height, width = picture.shape[:2]
    layout = model.ask(PROMPT, Layout, picture)
    return [_region(drawn, width / GRID, height / GRID) for drawn in layout.regions]


def _region(drawn: DrawnRegion, across: float, down: float) -> Region:
    text = " ".join(drawn.text.split())
    box = Box(drawn.left * across, drawn.top * down, drawn.right * across, drawn.bottom * down)
    return Region(
        id=drawn.id,
        type=drawn.type,
        box=box.rounded(),
        text=text,
        text_origin="ocr" if text else None,
        shape=None if drawn.type == "Connector" else drawn.shape.strip().lower() or None,
        links=tuple(Link(**dict(link), label=text) for link in drawn.links),
    )
