"""SciVSG's Q2: the relation between two things that the question names."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product

from figtrace.diagram import Relation
from figtrace.questions.asking.finding import Finding
from figtrace.questions.asking.inquiry import Echo, Inquiry
from figtrace.questions.asking.scene import Scene, Step
from figtrace.questions.graph import NotTold

LABELS = ("Precede", "Produce", "Used For", "Belong To", "Affect", "Equal To", "Measure")
DRAWN, DISTANT = 0.6, 0.4  # confidence in a label that only a link or a frame, or a path, implies
LEAST_NAMED = 0.25
_ASKS_RELATION = re.compile(
    r"\b(?:what|which)\b.{0,24}\b(?:relation(?:ship)?s?|role|association|dependency)\b"
    r"|\b(?:the|its|their|['’]s|what) (?:\w+ )?(?:relation(?:ship)?|link|connection|tie)s? "
    r"(?:label |type )?(?:is there )?(?:between|of|to|with|from)\b"
    r"|\b(?:relat(?:e[sd]?|ive)|in relation|with respect|with regard)\b(?: to| with|\W*$)"
    r"|\bstands? (?:to|in)\b|^\W*what (?:links|connects|ties|relates|joins|binds)\b"
    r"|\bwhat (?:does|do|is|are) .+ (?:do|doing|mean|be) (?:to|for|with)\b"
    r"|\bwhat (?:effect|impact|influence|function|part|purpose) (?:does|do)\b"
    r"|\b(?:how|in what way) (?:is|are|do|does)\b.+\b(?:relat|link|connect|ti(?:e|ed)\b|associat"
    r"|act|bear|stand|figure|serve|contribut|interact|fit|order|position|compar)"
    r"|关系|关联|联系|作用|角色|有何影响|什么影响",
    re.IGNORECASE,
)
_MAY_ASK_RELATION = re.compile(
    r"\bhow (?:is|are|do|does)\b|\bwhat (?:is|are) .+ to\b|如何|怎样", re.I
)


def asks_relation(inquiry: Inquiry) -> bool:
    if _ASKS_RELATION.search(inquiry.question):
        return True
    named = {
        echo.terms
        for echo in inquiry.anchors
        if inquiry.strength(echo) >= 2 * LEAST_NAMED and not echo.phrase.steps
    }
    offered = sum(label.lower() in inquiry.question.lower() for label in LABELS)
    return offered > 1 or (len(named) == 2 and bool(_MAY_ASK_RELATION.search(inquiry.question)))


def relation_between(inquiry: Inquiry) -> Finding:
    """Of the pairs that the question may mean, the best named one that the diagram relates."""
    found, unrelated = [], []
    for fit, first, second in _pairs(inquiry):
        if finding := _relation(inquiry.scene, first, second):
            found.append((fit + 0.3 * finding.confidence, finding))
        else:
            unrelated.append((fit, first.phrase.text, second.phrase.text))
    best = max(found, key=lambda scored: scored[0], default=None)
    # A pair that is named far better, and is unrelated, is the one that was meant.
    if unrelated and (best is None or best[0] < 0.75 * max(unrelated)[0]):
        raise NotTold("the diagram does not relate {1!r} and {2!r}".format(*max(unrelated)))
    if best is None:
        raise NotTold("the question does not name two things of the diagram")
    return best[1]


def _pairs(inquiry: Inquiry) -> Iterator[tuple[float, Echo, Echo]]:
    """Two echoes, one before the other. Words that both have count for one only."""
    echoes = [
        echo
        for echo in inquiry.echoes.values()
        if not echo.phrase.steps and inquiry.strength(echo) >= LEAST_NAMED
    ]
    for first, second in permutations(echoes, 2):
        ours, theirs = first.terms - second.terms, second.terms - first.terms
        if ours and theirs and min(t.start for t in ours) < min(t.start for t in theirs):
            said = inquiry.weight(term.text for term in first.terms | second.terms)
            # In "In the encoder, how does A relate to B?" the first name only sets the scene.
            aside = 0.7 * bool(
                re.match(r"[^,，]{0,12}[,，] ?(?:wh|how|[^ -~])", inquiry.question[first.end :])
            )
            fit = inquiry.strength(first) + inquiry.strength(second) + 0.15 * said - aside
            yield fit, first, second


def _relation(scene: Scene, first: Echo, second: Echo) -> Finding | None:
    head, tail = first.phrase.node, second.phrase.node
    route = _route(scene, head.id, tail.id)
    if stated := _stated(scene, first, second):
        steps = route if len(route) == 1 or tail.id in scene.next_to(head.id, "either") else []
        return Finding(stated.label, (), [head, tail], steps, stated.evidence, stated.confidence)
    if head is tail:
        return Finding("Equal To", about=[head], confidence=DISTANT)
    if tail in scene.above(head.id) or head in scene.above(tail.id):
        return Finding("Belong To", about=[head, tail], confidence=DRAWN)
    if not route:
        return None
    labels = Counter(
        relation.label
        for _, link in route
        for relation in _between_nodes(scene, link.source, link.target)
    )
    label = next(iter(labels)) if len(labels) == 1 else "Precede"
    confidence = DRAWN if len(route) == 1 else DISTANT
    return Finding(label, about=[head, tail], steps=route, confidence=confidence)


def _stated(scene: Scene, first: Echo, second: Echo) -> Relation | None:
    """The scene graph's relation: on the very entities and in the order asked, if there is one."""
    wanted = [echo.phrase.entity.id if echo.phrase.entity else None for echo in (first, second)]
    head, tail = first.phrase.node.id, second.phrase.node.id
    return max(
        (*_between_nodes(scene, head, tail), *_between_nodes(scene, tail, head)),
        key=lambda r: (
            [r.head, r.tail] == wanted,
            len({r.head, r.tail} & set(wanted)),
            r.confidence,
        ),
        default=None,
    )


def _between_nodes(scene: Scene, head: str, tail: str) -> list[Relation]:
    return [r for r, *nodes in scene.relations if nodes == [head, tail]]


def _route(scene: Scene, first: str, second: str) -> list[Step]:
    """The shortest either way, between the two or else between the modules round them."""
    ours, theirs = scene.tree.lineage(first), scene.tree.lineage(second)
    pairs = product((a for a in ours if a not in theirs), (b for b in theirs if b not in ours))
    for a, b in pairs:
        if routes := list(filter(None, (scene.routes(a).get(b), scene.routes(b).get(a)))):
            return min(routes, key=len)
    return []
