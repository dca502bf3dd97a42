"""A node in words, from its shape, colour and place alone. No text is ever quoted."""

import colorsys
from collections.abc import Iterable

from figtrace.diagram import Box, Link, Node, Tree

# Each hue's name and the angle at which it ends.
HUES = (
    (14, "red"), (42, "orange"), (68, "yellow"), (160, "green"), (190, "teal"),
    (250, "blue"), (300, "purple"), (345, "pink"), (360, "red"),
)  # fmt: skip
GREY_CHROMA = 0.05  # channels this close together show no hue
# A link is diagonal when its shorter leg is at least this share of the longer one.
DIAGONAL = 0.5
PLAIN_LEAVES = {"TextBlock": "text", "Icon": "icon", "Image": "picture"}


def describe(node: Node, tree: Tree, frame: Box) -> str:
    """For instance `light blue dashed rectangle, top left`."""
    if node.parent is None:
        return f"whole diagram{_contents(node, tree)}"
    look = [_colour_name(node.colour), node.style if node.style in ("dashed", "dotted") else ""]
    return f"{' '.join(filter(None, [*look, _form(node, tree)]))}, {_place(node.box, frame)}"


def _form(node: Node, tree: Tree) -> str:
    if node.type == "Connector":
        return _connector_form(node.links, tree)
    shape = node.shape
    if node.type == "Branch":
        return f"{'module' if shape else 'group'}{_contents(node, tree)}"
    if node.type == "TextBlock" and shape:
        return shape
    return PLAIN_LEAVES[node.type]


def _contents(node: Node, tree: Tree) -> str:
    parts = sum(child.type != "Connector" for child in tree.children(node.id))
    return f" of {parts} part{'s' * (parts > 1)}" if parts else ""


def _connector_form(links: Iterable[Link], tree: Tree) -> str:
    arrows = {(link.source, link.target) for link in links if link.directed}
    if not arrows:
        return "line"
    if len(arrows) == 1:
        ((source, target),) = arrows
        if source == target:
            return "looping arrow"
        return f"arrow pointing {_heading(tree.nodes[source].box, tree.nodes[target].box)}"
    sources, targets = (set(ends) for ends in zip(*arrows, strict=True))
    if len(arrows) == 2 and sources == targets:
        return "two-headed arrow"
    if len(sources) == 1:
        return f"arrow forking into {len(targets)}"
    return f"arrow merging from {len(sources)}" if len(targets) == 1 else "branching arrow"


def _heading(source: Box, target: Box) -> str:
    across = max(target.left - source.right, 0) - max(source.left - target.right, 0)
    down = max(target.top - source.bottom, 0) - max(source.top - target.bottom, 0)
    if not (across or down):
        across, down = (to - at for at, to in zip(source.centre, target.centre, strict=True))
    legs = [
        (abs(down), "down" if down > 0 else "up"),
        (abs(across), "right" if across > 0 else "left"),
    ]
    longest = max(length for length, _ in legs)
    return " and ".join(name for length, name in legs if length >= DIAGONAL * longest)


def _place(box: Box, frame: Box) -> str:
    x, y = box.centre
    row = _third(y / frame.height, "top", "bottom")
    return " ".join(filter(None, [row, _third(x / frame.width, "left", "right")])) or "centre"


def _third(share: float, first: str, last: str) -> str:
    return first if share < 1 / 3 else last if share > 2 / 3 else ""


def _colour_name(colour: str | None) -> str:
    try:
        red, green, blue = (channel / 255 for channel in bytes.fromhex((colour or "")[1:]))
    except ValueError:  # an annotator may give no colour, or one that is not #rrggbb
        return ""
    hue, lightness, _ = colorsys.rgb_to_hls(red, green, blue)
    if max(red, green, blue) - min(red, green, blue) >= GREY_CHROMA:
        name = next(name for end, name in HUES if hue * 360 <= end)
    elif 0.15 < lightness < 0.97:
        name = "grey"
    else:
        return "white" if lightness > 0.5 else "black"
    return f"light {name}" if lightness > 0.75 else f"dark {name}" if lightness < 0.3 else name
