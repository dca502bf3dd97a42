"""A markup as Label Studio's `result` list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from figtrace.benchmark.annotation.markup import Claim, Mark, Markup, Wire
from figtrace.benchmark.label_studio import fields
from figtrace.benchmark.label_studio.config import SHAPES
from figtrace.benchmark.label_studio.relations import wires_through
from figtrace.benchmark.qa_rules import QA_RULES
from figtrace.diagram.matching import widened

Result = dict[str, Any]
THINNEST = 2  # pixels; the editor cannot show a box with no height


def results_of(markup: Markup) -> list[Result]:
    marks = {mark.id: mark for mark in markup.boxed}

    def is_drawn(claim: Claim) -> bool:
        ends = (marks[claim.head_mark], claim.head), (marks[claim.tail_mark], claim.tail)
        return all(mark.mentions and mark.mentions[0].text == text for mark, text in ends)

    # The editor keeps one relation for each ordered pair, which may have several labels.
    labels: dict[tuple[str, str], list[str]] = defaultdict(list)
    for source, target, label in _wire_legs(markup.wires):
        labels[source, target].append(label)
    for claim in filter(is_drawn, markup.claims):
        labels[claim.head_mark, claim.tail_mark].append(claim.label)
    results: list[Result] = []
    # The largest first: the editor stacks them in this order, so small boxes stay in reach.
    for mark in sorted(marks.values(), key=lambda mark: -mark.place.area):
        own = [claim for claim in markup.claims if claim.head_mark == mark.id]
        results += _region(mark, own, [claim for claim in own if not is_drawn(claim)], markup)
    for (source, target), names in labels.items():
        ends = {"from_id": source, "to_id": target, "direction": "right"}
        # A relation without a label is an arrow, and covers less of the picture.
        shown = [] if set(names) == {fields.ARROW} else list(dict.fromkeys(names))
        results.append({"type": "relation", **ends, "labels": shown})
    return [*results, *_questions(markup)]


def _region(mark: Mark, own: list[Claim], typed: list[Claim], markup: Markup) -> Iterator[Result]:
    box = widened(mark.place, THINNEST)
    place = {
        "x": 100 * box.left / markup.width,
        "y": 100 * box.top / markup.height,
        "width": 100 * box.width / markup.width,
        "height": 100 * box.height / markup.height,
        "rotation": 0,
    }
    main, more = mark.mentions[:1], mark.mentions[1:]
    shape = mark.shape and (mark.shape if mark.shape in SHAPES else "other")
    spans = [fields.joined((claim.tail, span)) for claim in own for span in claim.evidence]
    controls: list[tuple[str, str, Sequence[str | None]]] = [
        (fields.NODE_TYPE, "rectanglelabels", [mark.type]),
        (fields.TEXT, "textarea", [mark.text]),
        (fields.SHAPE, "choices", [shape]),
        (fields.DESCRIPTION, "textarea", [mark.description]),
        (fields.SNIPPETS, "textarea", mark.snippets),
        (fields.ENTITY_TYPE, "choices", [mention.type for mention in main]),
        (fields.MENTION, "textarea", [each.text for each in main if each.text != mark.text]),
        (fields.MORE_ENTITIES, "textarea", [fields.joined(mention) for mention in more]),
        (
            fields.MORE_RELATIONS,
            "textarea",
            [fields.joined((c.head, c.label, c.tail)) for c in typed],
        ),
        (fields.EVIDENCE, "textarea", spans),
    ]
    for name, kind, values in controls:
        if given := [value for value in dict.fromkeys(values) if value]:
            yield {
                "id": mark.id,
                "type": kind,
                "from_name": name,
                "to_name": fields.PICTURE,
                "original_width": round(markup.width),
                "original_height": round(markup.height),
                "image_rotation": 0,
                "value": place | {"text" if kind == "textarea" else kind: given},
            }


def _wire_legs(wires: Sequence[Wire]) -> Iterator[tuple[str, str, str]]:
    """Through the Connector where that reads back the same, and else straight from unit to unit."""
    by_connector: dict[str | None, list[Wire]] = defaultdict(list)
    for wire in wires:
        by_connector[wire.connector].append(wire)
    for connector, own in by_connector.items():
        ins = {wire.source: wire.directed for wire in own}
        outs = {wire.target: wire.directed for wire in own}
        through = connector and set(wires_through(connector, ins, outs)) == set(own)
        for wire in own:
            label = fields.ARROW if wire.directed else fields.LINE
            if connector and through:
                yield wire.source, connector, label
                yield connector, wire.target, label
            else:
                yield wire.source, wire.target, label


def _questions(markup: Markup) -> Iterator[Result]:
    for rule in QA_RULES:
        pairs = [list(pair[1:]) for pair in markup.questions if pair.category == rule.category]
        for parts in pairs:
            while not parts[-1] and len(parts) > 2:
                parts.pop()
        if pairs:
            where = {"id": rule.category, "from_name": rule.category, "to_name": fields.PICTURE}
            yield where | {"type": "textarea", "value": {"text": list(map(fields.joined, pairs))}}
