"""Algorithm 1 of SciVSG: from typed regions to the Visual Layout Hierarchy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from figtrace.diagram.box import Box
from figtrace.diagram.invariants import CONTAINMENT_SLACK
from figtrace.diagram.nodes import Link, Node, Region
from figtrace.diagram.reading_order import in_reading_order


@dataclass(frozen=True)
class HierarchyRules:
    """The algorithm's fixed decision rules."""

    duplicate_iou: float = 0.9  # two Branches this alike are one module drawn twice
    heavy_overlap: float = 0.5  # of the smaller Branch; from here on it belongs to the larger
    contained_share: float = 0.8  # of a child's area that its parent must cover
    reliable_confidence: float = 0.3


def build_hierarchy(
    regions: Iterable[Region], width: int, height: int, rules: HierarchyRules | None = None
) -> tuple[Node, ...]:
    """Nodes `n0`, `n1`, ... in reading order. The order of `regions` makes no difference."""
    rules = rules or HierarchyRules()
    frame = Box(0, 0, width, height)
    slack = CONTAINMENT_SLACK * max(width, height)
    ordered = sorted(regions, key=_largest_first)
    _check_regions(ordered, frame, slack)
    primitives = [region for region in ordered if region.type != "Branch"]
    if len(primitives) <= 1:
        return (_atomic_root(primitives, frame),)

    proposed = [region for region in ordered if region.type == "Branch"]
    branches, merged_into = _merge_and_resolve(proposed, rules, slack)
    if not any(_is_reliable(branch, primitives, rules, slack) for branch in branches):
        branches = []

    children: dict[str | None, list[Region]] = defaultdict(list)
    for rank, region in enumerate([*branches, *primitives]):
        # Only larger Branches are candidates, so that the backbone cannot loop.
        holders = [b for b in branches[:rank] if _contains(b.box, region.box, rules, slack)]
        children[holders[-1].id if holders else None].append(region)
    return _numbered(list(_walk(children, None)), merged_into, frame)


def _largest_first(region: Region) -> tuple[float, Box, str, str, str]:
    return -region.box.area, region.box, region.type, region.text, region.id


def _check_regions(regions: Sequence[Region], frame: Box, slack: float) -> None:
    types = {region.id: region.type for region in regions}
    if len(types) < len(regions):
        raise ValueError("two regions share an id")
    for region in regions:
        if min(region.box.width, region.box.height) < 0 or not frame.contains(region.box, slack):
            raise ValueError(f"region {region.id} has box {list(region.box)}, not in the picture")
        for end in [end for link in region.links for end in (link.source, link.target)]:
            if types.get(end, "Connector") == "Connector":
                raise ValueError(f"region {region.id} ends on {end}, which is no unit or module")


def _atomic_root(primitives: Sequence[Region], frame: Box) -> Node:
    if not primitives:
        return Node(id="n0", type="Icon", parent=None, box=frame)
    only = primitives[0]
    kind = "Image" if only.type == "Image" else "Icon"
    return Node(**dict(only) | {"id": "n0", "type": kind, "box": frame, "links": ()}, parent=None)


def _contains(outer: Box, inner: Box, rules: HierarchyRules, slack: float) -> bool:
    return outer.contains(inner, slack) and inner.share_inside(outer) >= rules.contained_share


def _merge_and_resolve(
    proposed: Sequence[Region], rules: HierarchyRules, slack: float
) -> tuple[list[Region], dict[str, str]]:
    """The Branches that remain, largest first, and the survivor of each one that was merged."""
    branches, merged_into = list(proposed), dict[str, str]()
    while conflict := _first_conflict(branches, rules, slack):
        larger, smaller = conflict
        changes: dict[str, object] = {"box": Box.around([larger.box, smaller.box])}
        if larger.box.iou(smaller.box) >= rules.duplicate_iou:
            changes["text"] = larger.text or smaller.text
            changes["text_origin"] = (larger if larger.text else smaller).text_origin
            changes["confidence"] = max(larger.confidence, smaller.confidence)
            branches.remove(smaller)
            merged_into = {k: larger.id if v == smaller.id else v for k, v in merged_into.items()}
            merged_into[smaller.id] = larger.id
        branches[branches.index(larger)] = larger.model_copy(update=changes)
        branches.sort(key=_largest_first)
    return branches, merged_into


def _first_conflict(
    branches: Sequence[Region], rules: HierarchyRules, slack: float
) -> tuple[Region, Region] | None:
    for larger, smaller in combinations(branches, 2):
        if larger.box.iou(smaller.box) >= rules.duplicate_iou:
            return larger, smaller
        overlaps = smaller.box.share_inside(larger.box) > rules.heavy_overlap
        if overlaps and not _contains(larger.box, smaller.box, rules, slack):
            return larger, smaller
    return None


def _is_reliable(
    branch: Region, primitives: Sequence[Region], rules: HierarchyRules, slack: float
) -> bool:
    return branch.confidence >= rules.reliable_confidence and any(
        _contains(branch.box, primitive.box, rules, slack) for primitive in primitives
    )


def _walk(
    children: dict[str | None, list[Region]], parent: str | None
) -> Iterator[tuple[Region, str | None]]:
    """Each region with its parent, depth first. Connectors follow the units beside them."""
    units = [region for region in children[parent] if region.type != "Connector"]
    connectors = [region for region in children[parent] if region.type == "Connector"]
    for siblings in (units, connectors):
        for region in in_reading_order(siblings, lambda region: region.box):
            yield region, parent
            yield from _walk(children, region.id)


def _numbered(
    placed: Sequence[tuple[Region, str | None]], merged_into: dict[str, str], frame: Box
) -> tuple[Node, ...]:
    ids = {region.id: f"n{number}" for number, (region, _) in enumerate(placed, start=1)}
    ids |= {old: ids[survivor] for old, survivor in merged_into.items() if survivor in ids}

    def renamed(links: Sequence[Link]) -> tuple[Link, ...]:
        # A link to a Branch that the flat fallback removed goes with it.
        return tuple(
            link.model_copy(update={"source": ids[link.source], "target": ids[link.target]})
            for link in links
            if link.source in ids and link.target in ids
        )

    nodes = [
        Node(
            **dict(region) | {"id": ids[region.id], "links": renamed(region.links)},
            parent="n0" if parent is None else ids[parent],
        )
        for region, parent in placed
    ]
    return Node(id="n0", type="Branch", parent=None, box=frame), *nodes
