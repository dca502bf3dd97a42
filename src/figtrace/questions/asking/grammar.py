"""Which rows of concepts ask what.

A pattern is a regular expression over concepts. `@` is a node, `#` a link's label and `$` any
text; a digit after one gives its place among the rule's arguments.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from figtrace.questions import topological
from figtrace.questions.asking import everyday, selections
from figtrace.questions.asking.finding import Finding
from figtrace.questions.asking.rewordings import FROM_TO, REWORDINGS
from figtrace.questions.asking.selections import RELATED, Selector
from figtrace.questions.asking.templated import BY_RULE, solved
from figtrace.questions.template import Blank, Rule

Way = Callable[..., Finding]  # takes the scene, then the arguments
Entries = Iterator[tuple[str, Way]]

_BLANKS: dict[str, Blank] = {"@": "node", "#": "edge", "$": "text"}
_CONVERSE = {"points": "next", "before": "after", "reach": "reached", "in": "holds"}
_CONVERSE |= {"above": "below", "left": "right", "adjacent": "adjacent", "connected": "connected"}
_CONVERSE |= {second: first for first, second in _CONVERSE.items()}


class Form(NamedTuple):
    pattern: re.Pattern[str]
    blanks: tuple[Blank, ...]  # in the question's order
    places: tuple[int, ...]
    way: Way

    def matches(self, gloss: str) -> bool:
        return self.pattern.fullmatch(gloss + " ") is not None


@cache
def forms() -> list[Form]:
    """Where several match, the first is meant."""
    reworded = [(text, _template(rule)) for rule, texts in REWORDINGS.items() for text in texts]
    entries = [*reworded, *_about_links(), *_about_degrees(), *_about_units()]
    return [_compiled(pattern, way) for pattern, way in entries]


def _compiled(pattern: str, way: Way) -> Form:
    slots = re.findall(r"([@#$])(\d?)", pattern)
    body = re.sub(r"[@#$]\d?", "@", pattern)
    return Form(
        re.compile(re.sub(r"([a-z]+|@)| ", lambda m: f"(?:{m[1]} )" if m[1] else "", body)),
        tuple(_BLANKS[sign] for sign, _ in slots),
        tuple(int(place or index + 1) for index, (_, place) in enumerate(slots)),
        way,
    )


def _template(rule: Rule) -> Way:
    return partial(solved, BY_RULE[rule])


def _about_links() -> Entries:
    between, from_to = partial(everyday.joining, True), partial(everyday.joining, False)
    named = "(label edge?|edge label?)"
    yield "count edge from @ to @", partial(everyday.count_steps, from_to)
    yield "count edge (between|connected) @ to? @", partial(everyday.count_steps, between)
    yield "count @ @ between edge", partial(everyday.count_steps, between)
    yield f"count node (shortest|path)+ {FROM_TO}", partial(everyday.route, True)
    yield f"what shortest? path {FROM_TO}", partial(everyday.route, False)
    yield f"what {FROM_TO} shortest? path", partial(everyday.route, False)
    yield f"what {named} before? from @ to @", partial(everyday.step_labels, from_to)
    yield f"what from? @ (to|points) @ {named}", partial(everyday.step_labels, from_to)
    yield f"what {named} (between|connected) @ to? @", partial(everyday.step_labels, between)
    yield f"what @ @ between {named}", partial(everyday.step_labels, between)
    yield "what edge? # edge? (points|before|reach|to)", partial(everyday.link_ends, "target")
    yield "what edge? # edge? (from|first|next) from?", partial(everyday.link_ends, "source")
    yield "count edge label? #", partial(everyday.count_steps, everyday.with_label)
    yield "count # edge", partial(everyday.count_steps, everyday.with_label)
    yield "is holds? edge label? #", partial(everyday.any_step, everyday.with_label)
    for style in ("dashed", "solid"):
        select = partial(everyday.with_style, style)
        yield f"count ({style} edge|edge {style})", partial(everyday.count_steps, select)
        yield f"is ({style} edge|edge {style})", partial(everyday.any_step, select)
    yield "count pieces", everyday.count_pieces
    yield "is connected", partial(everyday.is_one_piece, "either")
    everywhere = "(strongly|from? anywhere (reach|reached|to) anywhere)"
    yield f"is {everywhere}", partial(everyday.is_one_piece, "forward")


def _about_degrees() -> Entries:
    for way, degree, edges in (
        ("backward", "indegree", "(incoming edge|edge (incoming|points|to|reach|before))"),
        ("forward", "outdegree", "(outgoing edge|edge (outgoing|from|before from)+)"),
        ("either", "degree", "edge (connected|adjacent)?"),
    ):
        at = partial(everyday.arrows, way)
        for pattern in (f"(what|count) {degree} @", f"(what|count) @ {degree}"):
            yield pattern, partial(everyday.count_steps, at)
        for pattern in (f"{edges} @", f"from? @ {edges}"):
            yield f"count {pattern}", partial(everyday.count_steps, at)
            yield f"is {pattern}", partial(everyday.any_step, at)
            yield f"what label {pattern}", partial(everyday.step_labels, at)
        for words, pick in (("(most|highest)", max), ("(least|lowest)", min)):
            extreme = f"({words} ({degree}|{edges})|({degree}|{edges}) {words})"
            naming = f"what ((node|step) {extreme}|{extreme} (node|step) label)"
            yield naming, partial(everyday.extreme_degree, pick, way, True)
            yield (
                f"what ({degree}|{edges}) {words} node",
                partial(everyday.extreme_degree, pick, way, True),
            )
            yield f"(what|count) {extreme}", partial(everyday.extreme_degree, pick, way, False)
    yield "what (most|highest) connected", partial(everyday.extreme_degree, max, "either", True)
    for pattern, way in (("points @ edge", "backward"), ("from @ edge", "forward")):
        yield f"count {pattern}", partial(everyday.count_steps, partial(everyday.arrows, way))


def _about_units() -> Entries:
    yield "is @ in @", everyday.is_inside
    yield "is @2 holds @1", everyday.is_inside
    yield "is @ before @", everyday.comes_before
    yield "is @2 after @1", everyday.comes_before
    yield "is @ neighbour @", partial(everyday.is_among, RELATED["neighbour"])
    for feature in ("shape", "style"):
        yield f"what {feature} @", partial(everyday.look_of, feature)
        yield f"what @ {feature}", partial(everyday.look_of, feature)
    for pattern, select in _selections():
        yield f"what pair? {pattern}", partial(everyday.which, select)
        # Beside a node only the nearest is selected, and on cycles the nodes, not the cycles.
        if not re.search("above|below|left|right|^cycle", pattern):
            yield f"count holds? {pattern}", partial(everyday.how_many, select)
        yield f"is holds? {pattern}", partial(everyday.is_any, select)
        if "@" not in pattern:
            yield f"is @ {pattern}", partial(everyday.is_among, select)
    yield "is acyclic", partial(everyday.is_none, selections.on_cycles)
    yield "what holds? (node|step) (label|holds)?", partial(everyday.which, selections.units)
    yield "is (holds|label)? $", _template(topological.has_node)


def _selections() -> Iterator[tuple[str, Selector]]:
    first, last = (partial(selections.ends_of_flow, end) for end in (True, False))
    for relation, select in RELATED.items():
        if relation != "holds":  # "is holds @" asks whether the diagram has it
            yield f"{relation} @", select
        if relation in _CONVERSE:
            yield f"@ {relation}", RELATED[_CONVERSE[relation]]
    yield "edge (to|points) @", RELATED["points"]
    yield "from @ (to|points|before)?", RELATED["next"]
    yield "@ (to|edge to|edge points)", RELATED["next"]
    yield "from @ reach", RELATED["reached"]
    yield "@ from holds", selections.members
    yield "@ @ between", selections.between
    yield "between @ @", selections.between
    yield "(first|not (incoming edge|points)) from?", first
    yield "(last|not (outgoing edge|next))", last
    for word, select in (("first", first), ("last", last)):
        yield f"{word} in? @", select
        yield f"in? @ {word}", select
    yield "decision", selections.decisions
    yield "(isolated|not edge|not connected)", selections.isolated
    yield "(connected|adjacent|points|cycle)? itself", selections.looping
    yield "module", selections.modules
    for name in selections.SHAPES:
        yield f"shape? {name} shape?", partial(selections.shaped, name)
    for name in ("dashed", "solid"):
        yield name, partial(selections.styled, name)
    yield "cycle", selections.on_cycles
