"""Several annotators' markups as one, with every point on which they differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from figtrace.benchmark.agreement.matching import Group, group_marks
from figtrace.benchmark.annotation.ledger import Entry
from figtrace.benchmark.annotation.markup import Claim, Mark, Markup, Mention, Wire
from figtrace.benchmark.annotation.structure import attached
from figtrace.diagram import Box
from figtrace.diagram.matching import CONNECTOR_THICKNESS, normalised, widened

SAME_REGION = 0.25  # IoU up to which two boxes are two things, and not one drawn differently
NOTHING = "(none)"


class Disagreement(NamedTuple):
    kind: str  # region, box, type, text, module, entity, arrow, relation or check
    subject: str
    views: tuple[str, ...]  # what each annotator has, in their order
    boxes: tuple[Box | None, ...]  # where, on each annotator's side


class Merged(NamedTuple):
    markup: Markup  # all that anyone drew; where they differ, the majority's or else the first's
    disagreements: list[Disagreement]


def merge(entries: Sequence[Entry], same_box: float) -> Merged:
    markups = [attached(entry.submission.markup) for entry in entries]
    thickness = CONNECTOR_THICKNESS * max(markups[0].width, markups[0].height)

    def overlap(*marks: Mark) -> float:
        one, other = (
            widened(m.place, thickness) if m.type == "Connector" else m.place for m in marks
        )
        return one.iou(other)

    # A box that became no node is the root, which only some annotators draw.
    placed = [
        replace(markup, marks=tuple(m for m in markup.marks if m.id in entry.checked.parents))
        for markup, entry in zip(markups, entries, strict=True)
    ]
    groups = {f"m{n}": g for n, g in enumerate(group_marks(placed, SAME_REGION, overlap), start=1)}
    merger = _Merger(placed, groups)
    for name, group in groups.items():
        least = min((overlap(*pair) for pair in combinations(group.values(), 2)), default=1.0)
        merger.compare_region(name, entries, boxes_agree=least >= same_box)
    wires, claims = merger.wires(), merger.claims()
    whole = replace(placed[0], marks=tuple(merger.marks.values()), questions=(), faults=())
    return Merged(replace(whole, wires=wires, claims=claims), merger.disagreements)


class _Merger:
    def __init__(self, markups: Sequence[Markup], groups: dict[str, Group]) -> None:
        self.markups, self.groups, self.sides = markups, groups, range(len(markups))
        self.names = {(side, m.id): name for name, g in groups.items() for side, m in g.items()}
        self.marks = {name: _merged_mark(name, list(g.values())) for name, g in groups.items()}
        self.disagreements: list[Disagreement] = []

    def compare_region(self, name: str, entries: Sequence[Entry], boxes_agree: bool) -> None:
        group, subject = self.groups[name], self.marks[name].name

        def compare(
            kind: str, view: Callable[[Mark], str], key: Callable[[Mark], Hashable]
        ) -> None:
            if len({key(mark) for mark in group.values()}) > 1:
                self._add(kind, subject, [view(group[side]) for side in self.sides], [name])

        if len(group) < len(self.sides):
            self._add("region", subject, ["drawn" * (side in group) for side in self.sides], [name])
            return
        compare("box", lambda m: str(list(map(round, m.place))), lambda m: boxes_agree or m.place)
        compare("type", lambda m: m.type, lambda m: m.type)
        compare("text", lambda m: m.text, lambda m: normalised(m.text))
        compare(
            "entity",
            lambda m: "; ".join(f"{text}: {kind}" for text, kind in m.mentions),
            lambda m: frozenset((_relative(text, m), kind) for text, kind in m.mentions),
        )
        parents = [
            self.names.get((s, entries[s].checked.parents[group[s].id] or "")) for s in group
        ]
        if len(set(parents)) > 1 and self._everyone_drew(list(filter(None, parents))):
            views = [self.marks[parent].name if parent else "" for parent in parents]
            self._add("module", subject, views, [name])

    def wires(self) -> tuple[Wire, ...]:
        drawn: dict[Hashable, dict[int, list[Wire]]] = defaultdict(lambda: defaultdict(list))
        for side, markup in enumerate(self.markups):
            for wire in markup.wires:
                source, target = self.names[side, wire.source], self.names[side, wire.target]
                own = Wire(
                    source, target, wire.directed, self.names.get((side, wire.connector or ""))
                )
                drawn[frozenset((source, target))][side].append(own)
        wires: list[Wire] = []
        for by_side in drawn.values():
            wires += (first := next(iter(by_side.values())))
            views = ["; ".join(sorted({self._said(w) for w in by_side[s]})) for s in self.sides]
            if len(set(views)) > 1 and self._everyone_drew(ends := first[0][:2]):
                self._add("arrow", " and ".join(map(self._short, ends)), views, ends)
        return tuple(wires)

    def claims(self) -> tuple[Claim, ...]:
        stated: dict[Hashable, dict[int, dict[Claim, Claim]]] = defaultdict(
            lambda: defaultdict(dict)
        )
        for side, markup in enumerate(self.markups):
            for claim in markup.claims:
                head = self._end(side, claim.head_mark, claim.head)
                tail = self._end(side, claim.tail_mark, claim.tail)
                stated[frozenset((head, tail))][side][Claim(*head, claim.label, *tail)] = claim
        claims = []
        for by_side in stated.values():
            for claim in (first := list(next(iter(by_side.values())))):
                spans = (s for own in by_side.values() if claim in own for s in own[claim].evidence)
                claims.append(claim._replace(evidence=tuple(dict.fromkeys(spans))))
            views = [
                "; ".join(sorted(f"{c.head} → {c.label} → {c.tail}" for c in by_side[s]))
                for s in self.sides
            ]
            ends = first[0].head_mark, first[0].tail_mark
            if len({frozenset(by_side[s]) for s in self.sides}) > 1 and self._everyone_drew(ends):
                self._add("relation", f"{first[0].head!r} and {first[0].tail!r}", views, ends)
        return tuple(claims)

    def _end(self, side: int, mark: str, mention: str) -> tuple[str, str]:
        name = self.names[side, mark]
        return name, _relative(mention, self.groups[name][side]) or self.marks[name].text

    def _short(self, name: str) -> str:
        return repr(self.marks[name].text) if self.marks[name].text else self.marks[name].name

    def _said(self, wire: Wire) -> str:
        ends = [self._short(end) for end in wire[:2]]
        if ends[0] == ends[1]:  # twins are told apart by their places
            ends = [self.marks[end].name for end in wire[:2]]
        return " → ".join(ends) if wire.directed else " – ".join(sorted(ends))

    def _everyone_drew(self, names: Sequence[str]) -> bool:
        """Where not, the missing region is the disagreement; what hangs on it is not another."""
        return all(len(self.groups[name]) == len(self.sides) for name in names)

    def _add(self, kind: str, subject: str, views: Sequence[str], names: Sequence[str]) -> None:
        def boxes() -> Iterator[Box]:
            for side in self.sides:
                yield Box.around(self.groups[n].get(side, self.marks[n]).place for n in names)

        shown = tuple(view or NOTHING for view in views)
        self.disagreements.append(Disagreement(kind, subject, shown, tuple(boxes())))


def _relative(mention: str, mark: Mark) -> str:
    """Empty for the whole text, so that one misspelt text is one disagreement."""
    return "" if normalised(mention) == normalised(mark.text) else normalised(mention)


def _merged_mark(name: str, marks: Sequence[Mark]) -> Mark:
    def commonest(values: Iterator[str | None]) -> str:
        return next((value for value, _ in Counter(values).most_common() if value), "")

    text, types = commonest(mark.text for mark in marks), defaultdict(list)
    for mark in marks:
        for mention, kind in mark.mentions:
            types[_relative(mention, mark) or text].append(kind)
    return Mark(
        id=name,
        type=commonest(mark.type for mark in marks),
        box=Box(*map(fmean, zip(*(mark.place for mark in marks), strict=True))),
        text=text,
        shape=commonest(mark.shape for mark in marks) or None,
        description="; ".join(dict.fromkeys(m.description for m in marks if m.description)),
        snippets=tuple(dict.fromkeys(snippet for mark in marks for snippet in mark.snippets)),
        mentions=tuple(Mention(each, commonest(iter(kinds))) for each, kinds in types.items()),
    )
