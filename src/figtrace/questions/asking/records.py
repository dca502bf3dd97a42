"""An answer, and the trace that shows where it comes from."""

from typing import Any

from figtrace.diagram import Box, Evidence, Record
from figtrace.diagram.nodes import Confidence

FORMAT = 1


class TracedNode(Record):
    id: str
    text: str
    box: Box
    answers: bool = False  # the answer is this node's text, or a part of it


class TracedLink(Record):
    connector: str
    source: str
    target: str
    directed: bool
    label: str


class Trace(Record):
    path: tuple[TracedNode, ...] = ()  # from the root to the smallest module round all the nodes
    nodes: tuple[TracedNode, ...] = ()
    links: tuple[TracedLink, ...] = ()  # in the order in which they were walked
    spans: tuple[Evidence, ...] = ()


class Answer(Record):
    question: str
    answer: str | None
    reason: str | None = None  # why there is no answer, or why the choice is only a guess
    confidence: Confidence = 0.0
    figure: str | None = None  # the id of the figure that the trace is in
    trace: Trace = Trace()

    def as_json(self) -> dict[str, Any]:
        """What `figtrace ask --json` prints."""
        about = self.model_dump(include={"figure", "reason", "confidence"})
        evidence = {"format": FORMAT} | about | self.trace.model_dump(mode="json")
        return {"question": self.question, "answer": self.answer, "evidence": evidence}
