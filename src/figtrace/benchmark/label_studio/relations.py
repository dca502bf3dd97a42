"""Label Studio's relations, and the ones that annotators type, as wires and claims."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from figtrace.benchmark.annotation.markup import Claim, Fault, Mark, Wire, fault_of
from figtrace.benchmark.label_studio import fields
from figtrace.benchmark.label_studio.regions import ReadRegion
from figtrace.benchmark.label_studio.schema import Result


class Joins(NamedTuple):
    wires: list[Wire]
    claims: list[Claim]
    faults: list[Fault]


def read_relations(
    results: Sequence[Result], regions: Mapping[str, ReadRegion], own_config: bool
) -> Joins:
    """In our config a relation without a label is an arrow. In any other, each is a claim."""
    marks = {name: region.mark for name, region in regions.items()}
    joins, legs = Joins([], [], []), []
    for source, target, label in _directed(results):
        if source not in marks or target not in marks:
            lost = source if source not in marks else target
            joins.faults.append(Fault("connector", f"a relation ends on no region: {lost}", lost))
        elif own_config and label in ("", fields.ARROW, fields.LINE):
            legs.append((marks[source], marks[target], label != fields.LINE))
        else:
            head, tail = _main_mention(marks[source]), _main_mention(marks[target])
            joins.claims.append(Claim(source, head, label, target, tail))
    _add_wires(legs, joins)
    for name, region in regions.items():
        for head, label, tail in region.relations:
            if host := _host_of(tail, region.mark, marks):
                joins.claims.append(Claim(name, head, label, host.id, tail))
            else:
                cause = f"has a relation to {tail!r}, which is no region's entity"
                joins.faults.append(fault_of(region.mark, "evidence", cause))
    for place, claim in enumerate(joins.claims):
        spans = (span for tail, span in regions[claim.head_mark].evidence if tail == claim.tail)
        joins.claims[place] = claim._replace(evidence=tuple(spans))
    return joins


def wires_through(connector: str, ins: Mapping[str, bool], outs: Mapping[str, bool]) -> list[Wire]:
    """From each unit that leads in to each that it leads to; the values tell arrows from lines."""
    pairs = [(source, target) for source in ins for target in outs]
    wires: dict[object, Wire] = {}
    # A two-headed arrow has both units on both sides. Only one unit alone makes a loop.
    for source, target in [pair for pair in pairs if pair[0] != pair[1]] or pairs:
        directed = ins[source] and outs[target]
        key = (source, target) if directed else frozenset((source, target))
        wires.setdefault(key, Wire(source, target, directed, connector))
    return list(wires.values())


def _directed(results: Sequence[Result]) -> Iterator[tuple[str, str, str]]:
    for result in results:
        ends = result.from_id or "", result.to_id or ""
        ways = {"left": [ends[::-1]], "bi": [ends, ends[::-1]]}.get(result.direction or "", [ends])
        yield from ((*way, label) for way in ways for label in result.labels or [""])


def _add_wires(legs: Sequence[tuple[Mark, Mark, bool]], joins: Joins) -> None:
    ins: dict[Mark, dict[str, bool]] = defaultdict(dict)
    outs: dict[Mark, dict[str, bool]] = defaultdict(dict)
    for source, target, directed in legs:
        if (source.type == "Connector") == (target.type == "Connector"):
            if directed or Wire(target.id, source.id, False) not in joins.wires:
                joins.wires.append(Wire(source.id, target.id, directed))
        elif target.type == "Connector":
            ins[target][source.id] = directed
        else:
            outs[source][target.id] = directed
    for connector in dict.fromkeys([*ins, *outs]):
        ends = ins[connector] | outs[connector]
        if ins[connector] and outs[connector]:
            joins.wires.extend(wires_through(connector.id, ins[connector], outs[connector]))
        elif len(ends) > 1 and not any(ends.values()):  # a line has no way to be drawn in
            joins.wires.extend(Wire(*pair, False, connector.id) for pair in combinations(ends, 2))
        else:
            cause = f"has no {'target' if ins[connector] else 'source'}; join it to one"
            joins.faults.append(fault_of(connector, "connector", cause))


def _main_mention(mark: Mark) -> str:
    return mark.mentions[0].text if mark.mentions else mark.text


def _host_of(mention: str, head: Mark, marks: Mapping[str, Mark]) -> Mark | None:
    """The head's own region, or else the nearest with that entity."""

    def distance(mark: Mark) -> tuple[bool, float]:
        return mark is not head, mark.box.gap(head.box) if mark.box and head.box else 0.0

    hosts = [mark for mark in marks.values() if mention in (each.text for each in mark.mentions)]
    return min(hosts, key=distance, default=None)
