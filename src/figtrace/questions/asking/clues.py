"""The reasons for taking a phrase of the diagram to be what a free question asks for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from figtrace.diagram import Evidence, Node
from figtrace.questions.asking import selections
from figtrace.questions.asking.cues import has_cue, is_excepted, is_setting, side_of, types_sought
from figtrace.questions.asking.inquiry import NAMED, Echo, Inquiry, Phrase
from figtrace.questions.asking.labels import likeness
from figtrace.questions.asking.scene import Step
from figtrace.questions.asking.words import is_chinese, roots_of, terms_of

# What each clue is worth. One unit is a link from a named node, in the direction asked.
IMPLIED_SIDE = 0.75  # where only the order of the words gives the direction
OTHER_SIDE = 0.45  # the other direction, likewise; a third of this against a stated one
EACH_FURTHER_STEP = 0.45
OWN_WORD, SOUGHT_WORD, SOUGHT_TYPE = 0.55, 0.6, 0.3
IN_MODULE, SIBLING, END_OF_FLOW = 0.5, 0.8, 0.75
OTHER_NAME, SENTENCE, BETWEEN, CONDITION = 1.3, 0.9, 1.5, 2.0
DESCRIBED = 0.5  # beside the worth of its own words
IN_SETTING = 0.65  # in the module where the question says to look
RELATED = 0.8  # a relation of the scene graph, which may rest on a sentence alone
SUITED, UNSUITED = 1.8, 0.2  # factors for a link marked yes or no
LABEL_SOUGHT, LABEL_SENT, LABEL_ELSE = 1.6, 1.1, 0.3  # factors for a link's label as the answer
HEADLESS = 0.7  # a line, beside an arrow
FARTHEST = 3  # steps
NEAR = 70  # characters: a word this far from a name in a sentence counts half


class Clue(NamedTuple):
    kind: object  # of several clues of one kind, only the best counts
    target: str | Phrase  # a node's id stands for its label
    worth: float
    about: Sequence[Node] = ()
    steps: Sequence[Step] = ()
    spans: Sequence[Evidence] = ()


def clues_for(inquiry: Inquiry) -> Iterator[Clue]:
    for echo in inquiry.anchors:
        if echo.phrase.steps:
            yield from _by_link_label(inquiry, echo)
        elif inquiry.is_described(echo):
            yield Clue("described", echo.phrase, DESCRIBED)
        elif is_excepted(inquiry.question, echo.start):
            yield from _besides(inquiry, echo)
        elif echo.phrase.node in inquiry.scene.modules and is_setting(
            inquiry.question, echo.start, echo.end
        ):
            yield from _confined(inquiry, echo)
        elif not inquiry.seeks("attribute"):
            yield from _along_links(inquiry, echo)
            yield from _within(inquiry, echo)
    yield from _at_ends(inquiry)
    yield from _in_between(inquiry)
    for phrase in inquiry.phrases:
        yield from _in_own_words(inquiry, phrase)
        yield from _in_sentences(inquiry, phrase)


def _along_links(inquiry: Inquiry, echo: Echo) -> Iterator[Clue]:
    scene, node, strength = inquiry.scene, echo.phrase.node, inquiry.strength(echo)
    side = side_of(inquiry.question, echo.start, echo.end)
    kind = ("link", echo.start)
    if not side.stated and not _may_imply_a_link(inquiry):
        return
    for way in ("forward", "backward"):
        if way == side.way:
            worth = strength * (1 if side.stated else IMPLIED_SIDE)
        else:
            worth = strength * OTHER_SIDE / (3 if side.stated else 1)
        for end, route, length in _near(inquiry, node, way):
            share = EACH_FURTHER_STEP ** (length - 1) * _outcome(inquiry, route[0])
            share *= 1 if any(step.link.directed for step in route) else HEADLESS
            yield Clue(kind, end, worth * share, [node], route)
        for step in scene.steps_at(node.id, way):
            for phrase in (p for p in inquiry.phrases if step in p.steps):
                yield Clue(kind, phrase, worth * _link_share(inquiry), [node], [step])
        for relation, head, tail in scene.relations:
            here, there = (head, tail) if way == "forward" else (tail, head)
            if here == node.id != there and relation.label != "Belong To":
                yield Clue(kind, there, RELATED * worth, [node], spans=relation.evidence)


def _may_imply_a_link(inquiry: Inquiry) -> bool:
    """ "What cools X?" may, but "What is X?" and "Who invented X?" do not."""
    says_more = inquiry.unnamed - {*inquiry.focus}
    asks_person = re.search(r"^\W*(?:who|when)|是谁", inquiry.question, re.IGNORECASE)
    return bool(says_more) and not asks_person and not has_cue(inquiry.question, "unrelated")


def _near(inquiry: Inquiry, node: Node, way: str) -> Iterator[tuple[str, list[Step], float]]:
    """Nodes with the route to them, and how many steps away they count as."""
    scene = inquiry.scene
    nodes, steps = selections.one_step(way, scene, node)
    direct = scene.next_to(node.id, way)
    for end in nodes:
        last = [s for s in steps if end.id in (s.link.source, s.link.target)]
        route = direct.get(end.id, last)
        yield end.id, route, 1
        if node.type == "Branch" and inquiry.seeks("module"):
            beyond = [above for above in scene.above(end.id) if above not in scene.above(node.id)]
            yield from ((module.id, route, 0.8) for module in beyond[-1:])
        for member in scene.within(end.id, scene.units):
            yield member.id, route, 2
        for further, onward in scene.routes(end.id, way).items():
            if 0 < len(onward) < FARTHEST and further != node.id:
                yield further, route + onward, 1 + len(onward)


def _outcome(inquiry: Inquiry, step: Step) -> float:
    """A link marked "no" suits a question about failing, and one marked "yes" does not."""
    fails = has_cue(inquiry.question, "negative")
    if fails or has_cue(inquiry.question, "positive"):
        for word, suits in (("no", fails), ("yes", not fails)):
            if likeness(word, step.link.label) > 0.9:
                return SUITED if suits else UNSUITED
    return 1.0


def _link_share(inquiry: Inquiry) -> float:
    """An arrow's label may be what is sent along it."""
    if inquiry.seeks("link") or inquiry.seeks("condition"):
        return LABEL_SOUGHT
    sends = re.search(
        r"\bwhat\b.*\b(?:send|sent|pass|carr|transmit|return)|(?:发送|传递|返回)了?什么",
        inquiry.question,
        re.I,
    )
    return LABEL_SENT if sends else LABEL_ELSE


def _by_link_label(inquiry: Inquiry, echo: Echo) -> Iterator[Clue]:
    named = {e.phrase.node.id for e in inquiry.anchors if e.share >= NAMED}
    side = side_of(inquiry.question, echo.start, echo.end)
    is_verb = has_cue(inquiry.question[echo.start : echo.end], "gives")
    for step in echo.phrase.steps:
        source, target = step.link.source, step.link.target
        wants_source = side.way == "backward" and (side.stated or is_verb or source not in named)
        for end, other, fits in (
            (source, target, wants_source),
            (target, source, not wants_source),
        ):
            worth = inquiry.strength(echo) * (1.0 if fits or other in named else OTHER_SIDE)
            yield Clue(("label", echo.start), end, worth, steps=[step])


def _within(inquiry: Inquiry, echo: Echo) -> Iterator[Clue]:
    scene, node, strength = inquiry.scene, echo.phrase.node, inquiry.strength(echo)
    for member in scene.within(node.id, scene.labelled):
        yield Clue(("module", echo.start), member.id, IN_MODULE * strength, [node])
    if node.type != "Branch" and node.id not in scene.position:  # a note, on the nearest unit
        nearest = min(scene.units, key=lambda unit: unit.box.gap(node.box), default=None)
        if nearest and nearest.box.gap(node.box) < max(nearest.box.width, nearest.box.height):
            yield Clue("note", nearest.id, strength, [node])
    if echo.share >= NAMED:
        for phrase in inquiry.phrases:
            if phrase.node is node and phrase is not echo.phrase and not phrase.text[-1].isdigit():
                yield Clue("name", phrase, OTHER_NAME * (0.5 if _is_moving(inquiry) else 1))


def _confined(inquiry: Inquiry, echo: Echo) -> Iterator[Clue]:
    scene, module, strength = inquiry.scene, echo.phrase.node, inquiry.strength(echo)
    inside = scene.within(module.id, scene.labelled)
    for member in inside:
        yield Clue(("module", echo.start), member.id, IN_SETTING * strength, [module])
    if strength == 1:
        yield from (Clue("outside", n.id, -1) for n in scene.labelled if n not in inside)


def _in_between(inquiry: Inquiry) -> Iterator[Clue]:
    named = [echo.phrase.node for echo in inquiry.anchors if echo.share >= NAMED]
    if len(named) == 2 and re.search(r"between|separat|之间|中间", inquiry.question):
        nodes, steps = selections.between(inquiry.scene, *named)
        yield from (Clue("between", node.id, BETWEEN, named, steps) for node in nodes)


def _is_moving(inquiry: Inquiry) -> bool:
    cues = r"\b(?:after|before|next|from|into|produc|output|input|fe?ed|follow|preced)"
    return re.search(f"{cues}|之[前后]|输[入出]", inquiry.question, re.IGNORECASE) is not None


def _besides(inquiry: Inquiry, echo: Echo) -> Iterator[Clue]:
    """What shares a neighbour with the thing excepted, and is not inside it."""
    scene, node, strength = inquiry.scene, echo.phrase.node, inquiry.strength(echo)
    for way, back in (("forward", "backward"), ("backward", "forward")):
        for shared, there in scene.next_to(node.id, way).items():
            for sibling, here in scene.next_to(shared, back).items():
                yield Clue("sibling", sibling, SIBLING * strength, [node], there + here)
    for excepted in (node, *scene.within(node.id, scene.labelled)):
        yield Clue("excepted", excepted.id, -2 * strength)


def _at_ends(inquiry: Inquiry) -> Iterator[Clue]:
    """The first or last step of the modules that are named, or else of the whole."""
    modules = [e.phrase.node for e in inquiry.anchors if e.phrase.node in inquiry.scene.modules]
    is_anchored = any(echo.share >= NAMED for echo in inquiry.anchors) and not modules
    scopes: Sequence[Node | None] = modules or (None,)
    for end in ("first", "last"):
        of_the_whole = not is_anchored and has_cue(inquiry.question, "whole", end)
        if of_the_whole or (
            has_cue(inquiry.question, end) and not (is_anchored and end == "first")
        ):
            for module in scopes:
                nodes, steps = selections.ends_of_flow(end == "first", inquiry.scene, module)
                for node in nodes:
                    touching = [step for step in steps if step in inquiry.scene.touching(node.id)]
                    yield Clue("end", node.id, END_OF_FLOW, steps=touching)


def _in_own_words(inquiry: Inquiry, phrase: Phrase) -> Iterator[Clue]:
    if echo := inquiry.echoes.get(phrase):
        taken = {t for e in inquiry.anchors if e.share >= NAMED and e is not echo for t in e.terms}
        free = inquiry.repeated(phrase.text).keys() - taken
        sought = free & {*inquiry.focus}
        if echo.share < NAMED and _is_reference(inquiry, echo):
            free = sought
        yield Clue("words", phrase, OWN_WORD * inquiry.weight(t.text for t in free - sought))
        chinese = all(is_chinese(term.text) for term in sought)
        yield Clue("sought", phrase, SOUGHT_WORD * min(len(sought) / (1 + chinese), 1.5))
    if phrase.entity and phrase.entity.type in (types := types_sought(inquiry.sought)):
        rivals = {p.text for p in inquiry.phrases if p.entity and p.entity.type in types}
        is_all_it_says = len(inquiry.terms) - len(inquiry.focus) <= 2 and len(rivals) == 1
        yield Clue("type", phrase, 1.0 if is_all_it_says else SOUGHT_TYPE)
    is_test = phrase.node.shape == "diamond" or re.search(r"[?？<>≤≥]", phrase.node.text)
    if is_test and inquiry.seeks("condition") and not phrase.is_part:
        yield Clue("type", phrase, CONDITION)


def _is_reference(inquiry: Inquiry, echo: Echo) -> bool:
    """In "what happens after cleaning", the words point to a unit and not to the answer."""
    before, after = inquiry.question[: echo.start], inquiry.question[echo.end :]
    marks = r"\b(?:after|before|once|between|when|if|follows?|following|precedes?|from|besides)\b"
    return bool(re.search(marks + r"[^,]*$", before, re.I) or re.match(r".{0,3}?[前后]", after))


def _in_sentences(inquiry: Inquiry, phrase: Phrase) -> Iterator[Clue]:
    """The paper says, near the phrase, what the question says."""
    roots, node = roots_of(phrase.text), phrase.node
    whole = inquiry.weight(term.text for term in inquiry.terms)
    snippets = [snippet.text for snippet in node.snippets]
    for index, text in enumerate((*snippets, *inquiry.scene.context)):
        terms = terms_of(text)
        if not roots or len(roots & {term.text for term in terms}) < NAMED * len(roots):
            continue
        rarest = max(sorted(roots & roots_of(text)), key=lambda root: inquiry.weight([root]))
        places = [term.start for term in terms if term.text == rarest]
        near = NEAR / (4 if is_chinese(text) else 1)
        repeated, worth = inquiry.repeated(text), 0.0
        if not inquiry.unnamed & repeated.keys():
            continue
        for root in sorted(set(repeated.values()) - roots):
            gap = min(abs(t.start - at) for t in terms if t.text == root for at in places)
            worth += inquiry.weight([root]) * 0.5 ** (gap / near)
        span = Evidence(source="snippet", node_id=node.id, span=text, char_offset=0, snippet=index)
        if worth:
            spans = [span] if index < len(snippets) else []
            yield Clue("sentence", phrase, 2 * SENTENCE * worth / (whole + 1), spans=spans)
