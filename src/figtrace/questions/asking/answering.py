"""From a question to its answer."""

from collections.abc import Sequence

from figtrace.diagram import Diagram
from figtrace.questions.asking.finding import trace_of
from figtrace.questions.asking.labels import resolve, unquoted
from figtrace.questions.asking.records import Answer
from figtrace.questions.asking.scene import Scene
from figtrace.questions.asking.templated import fillings, solved
from figtrace.questions.graph import NotTold


def answer(diagram: Diagram, question: str, choices: Sequence[str] | None = None) -> Answer:
    scene, reason = Scene(diagram), "the question was not understood"
    for template, filled in fillings(question):
        named = [resolve(scene, unquoted(text)) for text in filled]
        blanks = [
            m.nodes[0] if kind == "node" and m.nodes else m.text
            for kind, m in zip(template.blanks, named, strict=True)
            if m.nodes or kind != "node"
        ]
        try:
            if len(blanks) == len(filled):
                found = solved(template, scene, *blanks)
                trace = trace_of(scene, found)
                return Answer(question=question, answer=found.text, confidence=1, trace=trace)
        except NotTold as error:
            reason = str(error)
    return Answer(question=question, answer=None, reason=reason)
