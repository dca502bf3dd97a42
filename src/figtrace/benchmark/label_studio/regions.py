"""The results that share an id, as one mark."""

from collections import defaultdict
from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

from figtrace.benchmark.annotation.markup import Fault, Mark, Mention, fault_of
from figtrace.benchmark.label_studio import fields
from figtrace.benchmark.label_studio.schema import Result, Value
from figtrace.diagram import Box, Point

_OWN_TEXTS = {
    *(fields.DESCRIPTION, fields.SNIPPETS, fields.MENTION),
    *(fields.MORE_ENTITIES, fields.MORE_RELATIONS, fields.EVIDENCE),
}
_RECTANGLES = ("rectanglelabels", "rectangle")


class ReadRegion(NamedTuple):
    mark: Mark
    relations: list[list[str]]  # typed: head, label, tail
    evidence: list[list[str]]  # typed: tail, span
    faults: list[Fault]


def _rectangle(results: Sequence[Result]) -> Value | None:
    """Labels and texts repeat their rectangle's place, and a key point has no height."""
    for result in sorted(results, key=lambda result: result.type not in _RECTANGLES):
        value = result.value
        if None not in (value.x, value.y, value.width, value.height):
            return value
    return None


def read_region(name: str, results: Sequence[Result], size: tuple[float, float]) -> ReadRegion:
    """In another config, any text field gives the text, and any choice the entity's type."""
    texts: dict[str, list[str]] = defaultdict(list)
    choices: dict[str, list[str]] = defaultdict(list)
    # By name, since annotators fill fields in any order.
    for result in sorted(results, key=lambda each: (each.from_name != fields.TEXT, each.from_name)):
        lines = [line.strip() for line in result.value.text if line.strip()]
        role = result.from_name if result.from_name in _OWN_TEXTS else fields.TEXT
        if role == fields.TEXT and any(word in result.from_name for word in ("mention", "entit")):
            role = fields.MENTION
        texts[role] = texts[role] or lines
        if result.value.choices:
            choices[result.from_name] += result.value.choices
    shape = choices.pop(fields.SHAPE, [None])[0]
    kinds = sorted({label for result in results for label in result.value.names})
    if not kinds and (other := [control for control in choices if "entit" not in control]):
        kinds = choices.pop(other[0])
    types = next((c for name, c in choices.items() if "entit" in name), None)
    types = types or next(iter(choices.values()), [])
    text = " ".join(texts[fields.TEXT])
    if any(result.value.start is not None for result in results):  # a labelled span of text
        types = kinds
    mention = " ".join(texts[fields.MENTION]) or text

    more, odd_entities = _typed(texts[fields.MORE_ENTITIES], "mention | type")
    relations, odd_relations = _typed(texts[fields.MORE_RELATIONS], "head | label | tail")
    evidence, odd_evidence = _typed(texts[fields.EVIDENCE], "tail | span")
    rectangle = _rectangle(results)
    corners = _corners(rectangle, *size) if rectangle else ()
    mark = Mark(
        id=name,
        type=" + ".join(kinds),
        box=Box.of_points(corners) if corners else None,
        corners=corners if rectangle and (rectangle.rotation or 0) % 360 else (),
        text=text,
        shape=shape,
        description=" ".join(texts[fields.DESCRIPTION]),
        snippets=tuple(texts[fields.SNIPPETS]),
        mentions=(
            *(Mention(mention, kind) for kind in types if mention),
            *(Mention(*parts) for parts in more),
        ),
    )
    causes = [*odd_entities, *odd_relations, *odd_evidence]
    if types and not mention:
        causes.append("has an entity type, but neither a text nor a mention")
    if texts[fields.MENTION] and not types:
        causes.append(f"has the mention {mention!r}, but no entity type")
    if any(result.image_rotation for result in results):
        causes.append("was drawn on a turned picture; turn it back and submit again")
    return ReadRegion(mark, relations, evidence, [fault_of(mark, "format", c) for c in causes])


def _typed(lines: Sequence[str], form: str) -> tuple[list[list[str]], list[str]]:
    """The lines that have the form, in parts, and a complaint for each of the others."""
    sound, odd = [], []
    for line in lines:
        parts = fields.parts_of(line)
        if len(parts) == form.count("|") + 1 and all(parts):
            sound.append(parts)
        else:
            odd.append(f"has the line {line!r}, which should read: {form}")
    return sound, odd


def _corners(value: Value, width: float, height: float) -> tuple[Point, ...]:
    """Percentages become pixels first; the rectangle then turns clockwise about its corner."""
    x, across = ((share or 0) * width / 100 for share in (value.x, value.width))
    y, down = ((share or 0) * height / 100 for share in (value.y, value.height))
    turn = radians((value.rotation or 0) % 360)
    return tuple(
        (x + dx * cos(turn) - dy * sin(turn), y + dx * sin(turn) + dy * cos(turn))
        for dx, dy in ((0, 0), (across, 0), (across, down), (0, down))
    )
