"""From a question to its answer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from figtrace.diagram import Diagram, Figure
from figtrace.questions.asking.choices import likeliest, offered
from figtrace.questions.asking.finding import Finding, trace_of
from figtrace.questions.asking.identifying import LEAST_WORTH, thing_described
from figtrace.questions.asking.inquiry import Inquiry
from figtrace.questions.asking.labels import CLOSEST, MEANT, resolve
from figtrace.questions.asking.locating import asks_only_place, asks_place, module_of
from figtrace.questions.asking.quantities import asks_number, number_stated
from figtrace.questions.asking.records import Answer
from figtrace.questions.asking.relating import asks_relation, relation_between
from figtrace.questions.asking.scene import Scene
from figtrace.questions.asking.structural import Query, carry_out, is_certain, understand
from figtrace.questions.graph import NotTold

LONGEST_QUESTION = 2000  # characters; matching labels takes time by the square of this
_OPEN = re.compile(
    r"\b(?:what|which|who|whom|whose|where|how|name|identify|list|give|state|describe)\b"
    r"|哪|什么|何|谁|啥|怎|多少|几|说明|指出",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"^\W*(?:is|are|was|were|does|did|why)\b(?!.*\bor\b)|为什么|为何|吗\W*$", re.I)


def answer(diagram: Diagram, question: str, choices: Sequence[str] | None = None) -> Answer:
    """The answer with its trace, or None with the reason. With choices, always one of them."""
    scene, query, finding, reason = Scene(diagram), None, None, None
    try:
        _check(scene, question)
        query = understand(scene, question, CLOSEST if choices else MEANT)
        finding = _find(scene, question, query, 0.0 if choices else LEAST_WORTH)
    except NotTold as error:
        reason = str(error)
    if choices:
        choice = offered(finding, choices) if finding else None
        if finding is None or choice is None:
            said = finding.text if finding else None
            choice = likeliest(scene, query, said, choices)
            reason = f"a guess: {reason or f'{said!r} was found, which is not offered'}"
            finding = _guess(scene, choice, query, len(choices))
        elif finding.sources and choice != finding.text:
            finding = replace(finding, sources=resolve(scene, choice).nodes[:1] or finding.sources)
        finding = replace(finding, text=choice)
    figure = diagram.id if isinstance(diagram, Figure) else None
    if finding is None:
        return Answer(question=question, answer=None, reason=reason, figure=figure)
    return Answer(
        question=question,
        answer=finding.text,
        reason=reason,
        confidence=_confidence(finding),
        figure=figure,
        trace=trace_of(scene, finding),
    )


def _check(scene: Scene, question: str) -> None:
    if not question.strip():
        raise NotTold("the question is empty")
    if len(question) > LONGEST_QUESTION:
        raise NotTold(f"the question is longer than {LONGEST_QUESTION} characters")
    if not scene.units and not scene.labelled:
        raise NotTold("nothing was read in the diagram")


def _find(scene: Scene, question: str, query: Query | None, least: float) -> Finding:
    if query is None:
        return _find_freely(Inquiry(scene, question), least)
    if not is_certain(query):
        with suppress(NotTold):
            return _find_freely(Inquiry(scene, question), least)
    return carry_out(scene, query)


def _find_freely(inquiry: Inquiry, least: float) -> Finding:
    question = inquiry.question
    if asks_relation(inquiry):
        try:
            return relation_between(inquiry)
        except NotTold:
            if not inquiry.focus or re.search("relation|role|关系|作用", inquiry.sought):
                raise
    if _CLOSED.search(question) or not _OPEN.search(question):
        raise NotTold("the question was not understood")
    if asks_number(inquiry):
        return number_stated(inquiry)
    if asks_only_place(inquiry):
        return module_of(inquiry)
    if asks_place(inquiry):
        with suppress(NotTold):
            return module_of(inquiry)
    return thing_described(inquiry, least)


def _guess(scene: Scene, choice: str, query: Query | None, among: int) -> Finding:
    named = [node for mention in (query.mentions if query else ()) for node in mention.nodes]
    about = [*named, *resolve(scene, choice).nodes]
    return Finding(choice, about=about or scene.units, confidence=1 / among)


def _confidence(finding: Finding) -> float:
    """That of the reasoning, lowered by the reader's doubt about what it rests on."""
    nodes = [node.confidence for node in (*finding.sources, *finding.about)]
    read = min([*nodes, *(step.link.confidence for step in finding.steps)], default=1.0)
    return round(finding.confidence * read, 2)
