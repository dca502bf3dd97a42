"""The first layer: from an annotator's boxes and arrows to the hierarchy, by Algorithm 1."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, get_args

from figtrace.benchmark.annotation.markup import Fault, Mark, Markup, Wire, fault_of
from figtrace.diagram import Box, HierarchyRules, Link, Node, NodeType, Region, build_hierarchy
from figtrace.diagram.matching import CONNECTOR_THICKNESS, widened

WHOLE_PICTURE_IOU = 0.98  # an empty Branch this large is the root, which some annotators draw
LEAST_INSIDE = 0.5  # of a box; the editor lets one overshoot the picture a little
REACH = 0.05  # of the picture's longer side: the gap that a Connector may leave to its ends


class Structure(NamedTuple):
    nodes: tuple[Node, ...]
    node_of: dict[str, str]  # by mark
    faults: list[Fault]


def induce(markup: Markup) -> Structure:
    frame = Box(0, 0, markup.width, markup.height)
    faults: list[Fault] = []
    marks: dict[str, Mark] = {}
    joined = {end for claim in markup.claims for end in (claim.head_mark, claim.tail_mark)}
    for mark in markup.marks:
        if fault := _unusable(mark, frame):
            faults.append(fault)
        elif mark.id in joined or not _is_root(mark, frame):
            marks[mark.id] = replace(mark, box=(mark.place.intersection(frame) or frame).rounded())
    uses = Counter(mark.id for mark in markup.marks)
    faults += [fault_of(m, "tree", "shares its id") for m in marks.values() if uses[m.id] > 1]
    faults += _drawn_twice(list(marks.values()))
    if all(mark.type == "Branch" for mark in marks.values()):
        faults.append(Fault("tree", "nothing is drawn: it needs a box that is no Branch"))

    refused = {fault.region for fault in faults} - marks.keys()
    links: dict[str, list[Link]] = defaultdict(list)
    for wire in dict.fromkeys(markup.wires):
        if refused & {wire.source, wire.target, wire.connector} - {None}:
            continue  # its mark's own fault says enough
        if isinstance(found := _connector(wire, marks, frame), Fault):
            faults.append(found)
        else:
            ends = {"source": wire.source, "target": wire.target, "directed": wire.directed}
            links[found.id].append(Link(**ends, label=found.text))
    regions = [_region(mark, links[mark.id]) for mark in marks.values()]
    nodes = build_hierarchy(regions, round(markup.width), round(markup.height))
    placed = {mark.id: _node_for(mark, nodes) for mark in marks.values()}
    parents = {node.parent for node in nodes}
    for mark in marks.values():
        node = placed[mark.id]
        if mark.type == "Branch" and (node is None or node.id not in parents):
            cause = "holds nothing: a Branch is a module, so draw its parts or give it another type"
            faults.append(fault_of(mark, "type", cause))
    return Structure(nodes, {mark: node.id for mark, node in placed.items() if node}, faults)


def attached(markup: Markup) -> Markup:
    """With each arrow that was drawn straight from unit to unit on its Connector, if it has one."""
    marks, frame = {mark.id: mark for mark in markup.boxed}, Box(0, 0, markup.width, markup.height)
    found = ((wire, _connector(wire, marks, frame)) for wire in markup.wires)
    wires = (w._replace(connector=to.id) if isinstance(to, Mark) else w for w, to in found)
    return replace(markup, wires=tuple(wires))


def _unusable(mark: Mark, frame: Box) -> Fault | None:
    if mark.box is None:
        return fault_of(mark, "type", "is no rectangle")
    if mark.type not in get_args(NodeType):
        return fault_of(mark, "type", f"needs one of the types {', '.join(get_args(NodeType))}")
    longer, shorter = sorted((mark.box.width, mark.box.height), reverse=True)
    if shorter < 0 or not (longer if mark.type == "Connector" else shorter):
        return fault_of(mark, "containment", "has no area")
    if mark.box.share_inside(frame) < LEAST_INSIDE:
        return fault_of(mark, "containment", "lies outside the picture")
    return None


def _is_root(mark: Mark, frame: Box) -> bool:
    empty = mark.type == "Branch" and not mark.text and not mark.mentions
    return empty and mark.place.iou(frame) >= WHOLE_PICTURE_IOU


def _drawn_twice(marks: Sequence[Mark]) -> Iterator[Fault]:
    """Crossing Connectors may share a box."""
    for first, second in combinations([m for m in marks if m.type != "Connector"], 2):
        alike = first.place.iou(second.place) >= HierarchyRules().duplicate_iou
        if alike and first.type == second.type:
            yield fault_of(second, "tree", f"is drawn twice: it covers {first.name}")


def _connector(wire: Wire, marks: Mapping[str, Mark], frame: Box) -> Mark | Fault:
    source, target = marks.get(wire.source), marks.get(wire.target)
    named = marks.get(wire.connector or "")
    if source is None or target is None:
        known, cause = named or source or target, "has an arrow whose other end is no drawn region"
        return fault_of(known, "connector", cause) if known else Fault("connector", f"it {cause}")
    if "Connector" in (source.type, target.type):
        return fault_of(source, "connector", f"is joined to {target.name}; arrows end on units")
    if named:
        is_one = named.type == "Connector"
        return named if is_one else fault_of(named, "connector", "has links but is no Connector")
    longer = max(frame.width, frame.height)
    between = widened(Box.of_points([source.place.centre, target.place.centre]), 1)

    def gap(mark: Mark) -> float:
        return max(mark.place.gap(source.place), mark.place.gap(target.place))

    near = [m for m in marks.values() if m.type == "Connector" and gap(m) <= REACH * longer]
    if not near:
        cause = f"has an arrow to {target.name}, and no Connector's box reaches both"
        return fault_of(source, "connector", cause)
    touching = CONNECTOR_THICKNESS * longer
    return min(near, key=lambda m: (max(gap(m), touching), -m.place.share_inside(between)))


def _region(mark: Mark, links: Sequence[Link]) -> Region:
    fields = {name: getattr(mark, name) for name in ("id", "type", "box", "text", "shape")}
    return Region(**fields, links=tuple(dict.fromkeys(links)))


def _node_for(mark: Mark, nodes: Sequence[Node]) -> Node | None:
    """Algorithm 1 numbers nodes afresh, and may grow a Branch or drop it."""
    if len(nodes) == 1:
        return nodes[0] if mark.type != "Branch" else None
    alike = [n for n in nodes[1:] if n.type == mark.type and n.box.contains(mark.place)]
    return min(alike, key=lambda node: (node.text != mark.text, node.box.area), default=None)
