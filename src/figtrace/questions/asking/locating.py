"""SciVSG's Q3: the module in which something is drawn, or the path to it."""

import re
from collections.abc import Sequence

from figtrace.diagram import Node
from figtrace.questions.asking.finding import Finding, one_line
from figtrace.questions.asking.inquiry import NAMED, PANEL_TAG, Echo, Inquiry
from figtrace.questions.asking.words import roots_of
from figtrace.questions.graph import NotTold

NEAREST_TITLE = 0.5  # confidence in a title that has no frame round what it names
LEAST_NAMED = 0.3
_ASKS_PATH = re.compile(
    r"\b(?:module|full|whole|hierarchy|hierarchical) path\b|from the root|层级路径|模块路径", re.I
)
_ASKS_PLACE = re.compile(
    r"\b(?:in|inside|within|under|during|at|on) (?:which|what)\b"
    r"|\b(?:which|what)\b.*\b(?:contain|hold|includ|hous|enclos|host|compris|group|surround|cover"
    r"|encompass|show|depict|own)(?:e?s|e|ing)?\b"
    r"|\b(?:belongs?|part of|member of|falls? (?:under|in)|located|situated|placed|drawn|grouped)\b"
    r"|\b(?:in|inside|within|under)\W*$"
    r"|\bwhere\b(?!.*\b(?:go|goes|lead|end|sent|send|come|from|to|flow|next|after|fed|passed|stored|saved|written|kept)\b)"
    r"|位于|属于|处于|归入|归属|隶属|在.{0,8}(?:哪|什么)|(?:哪|什么).*(?:包含|包括|含有)|所在",
    re.IGNORECASE,
)
_CONTAINMENT = re.compile(
    r"\b(?:contain|enclos|hous|belong|part of|located|situated|drawn|grouped|^where (?:is|are))"
    r"|位于|属于|包含|画在",
    re.IGNORECASE,
)


def asks_place(inquiry: Inquiry) -> bool:
    return bool(_ASKS_PLACE.search(inquiry.question) or _ASKS_PATH.search(inquiry.question))


def asks_only_place(inquiry: Inquiry) -> bool:
    """Unlike "In which step is it dried?", which a unit may answer where there are no modules."""
    is_named = any(echo.is_verbatim for echo in inquiry.anchors)
    seeks_module = inquiry.seeks("module") or not inquiry.focus
    return is_named and seeks_module and _CONTAINMENT.search(inquiry.question) is not None


def module_of(inquiry: Inquiry) -> Finding:
    scene = inquiry.scene
    named = {
        e.phrase.node.id for e in inquiry.anchors if e.share >= NAMED and not _is_sought(inquiry, e)
    }
    anchors = [
        echo
        for echo in inquiry.anchors
        if inquiry.strength(echo) >= LEAST_NAMED and not _is_sought(inquiry, echo)
    ]
    scored: dict[str, tuple[float, list[Node]]] = {}
    for echo in anchors:
        node = echo.phrase.node
        titled = [module for module in scene.above(node.id) if module.text.strip()]
        if titled and _ASKS_PATH.search(inquiry.question):
            return Finding(" > ".join(one_line(m.text) for m in titled[::-1]), titled, [node])
        titles = [module for module in titled if module.id not in named]
        for title, trust in _titles(inquiry, node, titles, named):
            score, about = scored.get(title.id, (0.0, []))
            gain = trust * inquiry.strength(echo) ** 2 * (1.0 if node not in about else 0.0)
            is_twin = any(other.text == node.text for other in about)
            scored[title.id] = (score + gain * (not is_twin), [*about, node])
    if not scored:
        if whole := _by_relation(inquiry, anchors):
            return whole
        if anchors:
            raise NotTold(f"{anchors[0].phrase.text!r} is in no module that has a title")
        raise NotTold("the question names nothing that is in the diagram")
    ranked = sorted(scored, key=lambda title: -scored[title][0])
    best = [scene.nodes[t] for t in ranked if scored[t][0] == scored[ranked[0]][0]]
    names = list(dict.fromkeys(_name(inquiry, title) for title in best))
    score, about = scored[ranked[0]]
    others = [one_line(scene.nodes[title].text) for title in ranked]
    return Finding(", ".join(names), best, about, confidence=min(score, 1.0), others=others)


def _by_relation(inquiry: Inquiry, anchors: Sequence[Echo]) -> Finding | None:
    """A tree or a sentence may say what a unit belongs to, with no frame drawn."""
    nodes = inquiry.scene.nodes
    named = {echo.phrase.node.id for echo in anchors if echo.share >= NAMED}
    for relation, head, tail in inquiry.scene.relations:
        if relation.label == "Belong To" and head in named and tail not in named:
            part, whole = nodes[head], nodes[tail]
            spans, confidence = relation.evidence, relation.confidence
            return Finding(one_line(whole.text), [whole], [part], (), spans, confidence)
    return None


def _titles(
    inquiry: Inquiry, node: Node, modules: Sequence[Node], named: set[str]
) -> list[tuple[Node, float]]:
    """The titles that the node may stand under, and how far each is trusted."""
    if fitting := [module for module in modules if _fits(inquiry, module)]:
        return [(fitting[0], 1.0)]
    scene = inquiry.scene
    loose = [
        text
        for text in scene.labelled
        if text.type != "Branch" and not text.shape and text is not node and text.id not in named
    ]
    if fitting := [text for text in loose if _fits(inquiry, text)]:
        return [(min(fitting, key=lambda text: _distance(text, node)), NEAREST_TITLE)]
    if modules:
        return [(modules[0], 0.9)]
    frames = {module.id for module in scene.above(node.id)}
    inside = [text for text in loose if text.parent in frames and text.id not in scene.position]
    return [(inside[0], NEAREST_TITLE)] if len(inside) == 1 else []


def _fits(inquiry: Inquiry, title: Node) -> bool:
    """Whether a title is of the kind sought, as "Phase 2" is for "which phase"."""
    if inquiry.seeks("panel") and PANEL_TAG.match(title.text):
        return True
    return bool({term.text for term in inquiry.focus} & roots_of(title.text))


def _is_sought(inquiry: Inquiry, echo: Echo) -> bool:
    return echo.terms <= {*inquiry.focus}


def _distance(title: Node, node: Node) -> float:
    """A title stands in line with what it names, so being out of line counts double."""
    across = max(title.box.left - node.box.right, node.box.left - title.box.right, 0)
    down = max(title.box.top - node.box.bottom, node.box.top - title.box.bottom, 0)
    return across + down + min(across, down)


def _name(inquiry: Inquiry, title: Node) -> str:
    tag = PANEL_TAG.match(title.text)
    return tag[0] if tag and inquiry.seeks("panel") else one_line(title.text).rstrip(":：")
