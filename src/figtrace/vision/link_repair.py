"""The hybrid reader's first request: the model corrects links and types, and no box or text."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from figtrace.diagram import Box, Link, Region
from figtrace.documents.pixels import Picture
from figtrace.vision import wording
from figtrace.vision.client import Reply, VisionModel

PROMPT = f"""\
A program read the regions and links below from this scientific diagram. Boxes are left, top, \
right and bottom, from 0 to {wording.GRID} across the picture and down it. Compare them with the \
picture, and give only the corrections; where all is right, give empty lists.

`remove`: the ids of links that are not drawn as listed.
`add`: links that are drawn and not listed, with the arrowhead at `target`. A plain line is not \
`directed`. `label` is copied from the text listed below, or "". To turn a link round, remove it \
and add its reverse.
`retype`: regions of the wrong type. A TextBlock is a run of text, an Icon is a drawing, and an \
Image is a photograph."""

_LEAVES = ("TextBlock", "Icon", "Image")


class AddedLink(Reply):
    source: str
    target: str
    directed: bool
    label: str


class Retyped(Reply):
    id: str
    type: Literal["TextBlock", "Icon", "Image"]


class LinkRepairs(Reply):
    remove: list[str]
    add: list[AddedLink]
    retype: list[Retyped]


def repair_links(model: VisionModel, picture: Picture, regions: Sequence[Region]) -> list[Region]:
    """A correction that names no region or link, or a label that nobody read, is dropped."""
    places = [(region.id, link) for region in regions for link in region.links]
    links = {f"link{number}": place for number, place in enumerate(places, start=1)}
    repairs = model.ask(_prompt(picture, regions, links), LinkRepairs, picture)

    ends = {region.id: region for region in regions if region.type != "Connector"}
    leaves = {name for name, region in ends.items() if region.type in _LEAVES}
    types = {fix.id: fix.type for fix in repairs.retype if fix.id in leaves}
    added = [link for link in repairs.add if {link.source, link.target} <= ends.keys()]
    dropped = sum(fix.id not in leaves for fix in repairs.retype) + len(repairs.add) - len(added)
    dropped += len(set(repairs.remove) - links.keys())

    kept = [place for name, place in links.items() if name not in repairs.remove]
    texts = {region.text: region for region in regions if region.text}
    connectors: list[Region] = []
    names = (f"added{n}" for n in count(1) if f"added{n}" not in {r.id for r in regions})
    for said in added:
        link = Link(**dict(said))
        if link.label and link.label not in texts.keys() | {k.label for _, k in places}:
            link, dropped = link.model_copy(update={"label": ""}), dropped + 1
        if any(_joins(link) == _joins(other) for _, other in kept):
            continue
        # A link that is only turned round keeps the Connector on which it was found.
        if drawn := next((p for p in places if _pair(p[1]) == _pair(link)), None):
            path = drawn[1].path[:: 1 if drawn[1].source == link.source else -1]
            kept.append((drawn[0], drawn[1].model_copy(update=_joins(link) | {"path": path})))
        else:
            connectors.append(_connector(next(names), link, ends, texts.get(link.label)))
            kept.append((connectors[-1].id, link))
    model.usage.dropped_claims += dropped

    repaired = []
    for region in [*regions, *connectors]:
        own = tuple(link for name, link in kept if name == region.id)
        if own or not region.links:
            kind = types.get(region.id, region.type)
            repaired.append(region.model_copy(update={"links": own, "type": kind}))
    return repaired


def _prompt(picture: Picture, regions: Sequence[Region], links: dict[str, tuple[str, Link]]) -> str:
    height, width = picture.shape[:2]
    units = (
        {"id": r.id, "type": r.type, "box": wording.on_grid(r.box, width, height), "text": r.text}
        for r in regions
        if r.type != "Connector"
    )
    found = ({"id": name} | _joins(k) | {"label": k.label} for name, (_, k) in links.items())
    return wording.paragraphs(
        PROMPT, wording.listed("Regions", units), wording.listed("Links", found)
    )


def _joins(link: Link) -> dict[str, object]:
    return {"source": link.source, "target": link.target, "directed": link.directed}


def _pair(link: Link) -> set[str]:
    return {link.source, link.target}


def _connector(name: str, link: Link, ends: dict[str, Region], label: Region | None) -> Region:
    """The drawn route is unknown, so its box spans the gap between the two ends."""
    first, second = ends[link.source].box, ends[link.target].box
    left, right = sorted((max(first.left, second.left), min(first.right, second.right)))
    top, bottom = sorted((max(first.top, second.top), min(first.bottom, second.bottom)))
    return Region(
        id=name,
        type="Connector",
        box=Box(left, top, right, bottom),
        text=link.label,
        text_origin=label.text_origin if label else None,
        links=(link,),
    )
