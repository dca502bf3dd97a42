"""Agreement over a set of submissions: overall, and by pair, genre and language."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Literal, NamedTuple

from figtrace.benchmark.agreement.coefficients import cohens_kappa, krippendorffs_alpha
from figtrace.benchmark.agreement.matching import group_marks, iou
from figtrace.benchmark.annotation.markup import Markup
from figtrace.benchmark.annotation.submission import Submission
from figtrace.diagram import Record
from figtrace.diagram.matching import normalised
from figtrace.settings.annotation import PAPERS_AGREEMENT, AnnotationSettings


class Scores(Record):
    """Pooled over every two annotations of a diagram. None where there is nothing to compare."""

    box_iou: float | None
    node_type: float | None
    entity_f1: float | None
    relation_f1: float | None
    arrow_f1: float | None
    cohens_kappa: float | None
    krippendorffs_alpha: float | None
    matched_boxes: int
    unmatched_boxes: int
    diagrams: int
    comparisons: int


class Agreement(Scores):
    format: Literal[1] = 1
    annotators: tuple[str, ...]
    annotated_once: int  # diagrams that could not be compared
    by_pair: dict[str, Scores]
    by_genre: dict[str, Scores]
    by_language: dict[str, Scores]
    paper: dict[str, float] = PAPERS_AGREEMENT
    thresholds: dict[str, float]
    below_threshold: tuple[str, ...]

    def groups(self) -> Iterator[tuple[str, str, Scores]]:
        yield "overall", "all", self
        for by in ("pair", "genre", "language"):
            for name, scores in getattr(self, f"by_{by}").items():
                yield by, name, scores


class _Comparison(NamedTuple):
    figure: str
    pair: str
    genre: str | None
    language: str | None
    overlaps: list[float]
    types: list[tuple[str, str]]
    unmatched: int
    items: dict[str, tuple[int, int]]  # by metric: how many both have, and the two sets' sizes


def measure(submissions: Iterable[Submission], settings: AnnotationSettings) -> Agreement:
    """Each annotator has at most one submission on a figure. Adjudications are left out."""
    figures: dict[str, list[Submission]] = defaultdict(list)
    for each in sorted(submissions, key=lambda each: each.annotator):
        if not each.adjudicates:
            figures[each.figure].append(each)
    compared: list[_Comparison] = []
    units: dict[str, list[list[str]]] = {}
    for figure, own in figures.items():
        size = max((each.markup.width, each.markup.height) for each in own)
        markups = [each.markup.resized(*size) for each in own]
        for (a, first), (b, second) in combinations(zip(own, markups, strict=True), 2):
            pair = f"{a.annotator} / {b.annotator}"
            genre, language = a.genre or b.genre, a.language or b.language
            overlaps, types, unmatched, items = _compare(first, second, settings)
            compared.append(
                _Comparison(figure, pair, genre, language, overlaps, types, unmatched, items)
            )
        if len(own) > 2:
            groups = group_marks(markups, settings.min_overlap)
            units[figure] = [[mark.type for mark in group.values()] for group in groups]

    def by(key: Callable[[_Comparison], str | None], whole: bool) -> dict[str, Scores]:
        return {
            name: _scores([c for c in compared if key(c) == name], units if whole else {})
            for name in sorted(filter(None, set(map(key, compared))))
        }

    overall, least = _scores(compared, units), settings.thresholds.model_dump()
    return Agreement(
        **dict(overall),
        annotators=tuple(sorted({each.annotator for own in figures.values() for each in own})),
        annotated_once=sum(len(own) == 1 for own in figures.values()),
        by_pair=by(lambda each: each.pair, whole=False),
        by_genre=by(lambda each: each.genre, whole=True),
        by_language=by(lambda each: each.language, whole=True),
        thresholds=least,
        below_threshold=tuple(
            name
            for name in least
            if (got := getattr(overall, name)) is not None and got < least[name]
        ),
    )


def _compare(
    first: Markup, second: Markup, settings: AnnotationSettings
) -> tuple[list[float], list[tuple[str, str]], int, dict[str, tuple[int, int]]]:
    groups = group_marks([first, second], settings.min_overlap)
    matched = [(group[0], group[1]) for group in groups if len(group) == 2]
    one, other = (
        _items(markup, {group[side].id: n for n, group in enumerate(groups) if side in group})
        for side, markup in enumerate((first, second))
    )
    items = {
        name: (len(one[name] & other[name]), len(one[name]) + len(other[name])) for name in one
    }
    types = [(a.type, b.type) for a, b in matched]
    return [iou(a, b) for a, b in matched], types, len(groups) - len(matched), items


def _items(markup: Markup, regions: dict[str, int]) -> dict[str, set[Hashable]]:
    """A relation's end is its mention; without one its matched box, and without that its label."""
    places: dict[str, Hashable] = {m.id: regions.get(m.id, (m.type,)) for m in markup.marks}
    arrows = [((places.get(w.source), places.get(w.target)), w.directed) for w in markup.wires]
    return {
        "entity_f1": {(normalised(m.text), m.type) for mark in markup.marks for m in mark.mentions},
        "relation_f1": {
            (
                normalised(c.head) or places[c.head_mark],
                c.label,
                normalised(c.tail) or places[c.tail_mark],
            )
            for c in markup.claims
        },
        "arrow_f1": {ends if directed else frozenset(ends) for ends, directed in arrows},
    }


def _scores(compared: Sequence[_Comparison], units: dict[str, list[list[str]]]) -> Scores:
    """`units` has the types of each region, for figures where pairs would count it twice."""

    def f1(name: str) -> float | None:
        total = sum(each.items[name][1] for each in compared)
        return 2 * sum(each.items[name][0] for each in compared) / total if total else None

    overlaps = [overlap for each in compared for overlap in each.overlaps]
    by_pair: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for each in compared:
        by_pair[each.pair] += each.types
    kappas = [
        (k, len(types)) for types in by_pair.values() if (k := cohens_kappa(types)) is not None
    ]
    rated = {each.figure: units.get(each.figure, each.types) for each in compared}
    return Scores(
        box_iou=fmean(overlaps) if overlaps else None,
        node_type=fmean(a == b for c in compared for a, b in c.types) if overlaps else None,
        entity_f1=f1("entity_f1"),
        relation_f1=f1("relation_f1"),
        arrow_f1=f1("arrow_f1"),
        cohens_kappa=fmean(*zip(*kappas, strict=True)) if kappas else None,
        krippendorffs_alpha=krippendorffs_alpha(u for each in rated.values() for u in each),
        matched_boxes=len(overlaps),
        unmatched_boxes=sum(each.unmatched for each in compared),
        diagrams=len(rated),
        comparisons=len(compared),
    )
