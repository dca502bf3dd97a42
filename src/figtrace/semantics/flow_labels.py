"""The relation that an arrow with no trigger word states, from what stands at its ends."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from figtrace.semantics.connections import Connection
from figtrace.semantics.entities import Term
from figtrace.semantics.themes import Theme
from figtrace.settings.semantics import RelationLabel

CLEAR, LIKELY, DOUBTFUL = 0.85, 0.65, 0.45
HUB_DEGREE = 3  # lines at a node that others hang from
AGENTS = ("Method", "Tool")
THINGS = ("Material", "Dataset", "Value")


class Verdict(NamedTuple):
    label: RelationLabel
    confidence: float
    backward: bool = False


class Flow:
    """The shape of a diagram's connections: where they begin, end and gather."""

    def __init__(self, connections: Sequence[Connection], theme: Theme | None) -> None:
        self._theme = theme
        self._arrows = {(c.source, c.target) for c in connections if c.directed}
        self._sources = {source for source, _ in self._arrows}
        self._targets = {target for _, target in self._arrows}
        lines = [(c.source, c.target) for c in connections if not c.directed]
        self._lines_at = Counter(end for line in lines for end in line)

    def arrow(self, head: Term, tail: Term) -> Verdict:
        senses = {head.guess.sense, tail.guess.sense}
        if head.is_decision:
            return Verdict("Produce" if tail.type in THINGS else "Precede", LIKELY)
        if head.counted or tail.counted:
            return Verdict("Precede", CLEAR)
        if tail.is_decision:
            return Verdict("Used For" if head.type == "Material" else "Precede", LIKELY)
        if self._theme == "hierarchy":
            # There are fewer wholes than parts, whichever way the arrows point.
            return Verdict("Belong To", LIKELY, backward=len(self._sources) < len(self._targets))
        if self._theme:
            return Verdict("Affect", CLEAR)
        if head.type in AGENTS:
            return self._from_agent(head, tail)
        if "regulator" in senses and tail.type not in AGENTS:
            return Verdict("Affect", LIKELY)
        if tail.type in AGENTS:
            acts = head.guess.sense in ("regulator", "problem")
            return Verdict("Affect", DOUBTFUL) if acts else Verdict("Used For", CLEAR)
        if {head.type, tail.type} <= {"Indicator", "Problem"}:
            return Verdict("Affect", CLEAR)
        if head.type in THINGS and tail.type in THINGS:
            return self._between_things(head, tail)
        if {"data", "dataset"} & senses:
            return Verdict("Used For", DOUBTFUL)
        return Verdict("Affect", LIKELY)

    def line(self, first: Term, second: Term) -> Verdict | None:
        """A line with no head, from the earlier node in reading order. It may say too little."""
        is_hierarchy = self._theme == "hierarchy"
        if (first.type in AGENTS) != (second.type in AGENTS) and not is_hierarchy:
            return Verdict("Used For", DOUBTFUL, backward=first.type in AGENTS)
        ours, theirs = (self._lines_at[term.node.id] for term in (first, second))
        if max(ours, theirs) < HUB_DEGREE and not is_hierarchy:
            return None
        # A tree hangs from its top, and a star from its middle.
        first_is_whole = ours > 1
        return Verdict("Belong To", DOUBTFUL, backward=first_is_whole)

    def _from_agent(self, head: Term, tail: Term) -> Verdict:
        if tail.type == "Problem":
            return Verdict("Affect" if head.type == "Method" else "Used For", DOUBTFUL)
        if tail.guess.sense == "regulator":
            return Verdict("Affect", DOUBTFUL)
        if tail.type not in AGENTS:
            return Verdict("Produce", CLEAR if tail.type in THINGS else LIKELY)
        if head.type == tail.type == "Tool" and (tail.node.id, head.node.id) in self._arrows:
            return Verdict("Affect", DOUBTFUL)
        # A tool or model that nothing feeds is a resource of the step, not a step before it.
        is_resource = head.type == "Tool" or head.guess.sense == "learning"
        if is_resource and tail.guess.sense == "method" and head.node.id not in self._targets:
            return Verdict("Used For", LIKELY)
        return Verdict("Precede", CLEAR if head.type == tail.type == "Method" else LIKELY)

    def _between_things(self, head: Term, tail: Term) -> Verdict:
        if head.guess.sense == tail.guess.sense == "substance":
            return Verdict("Produce", LIKELY)
        if head.guess.sense == tail.guess.sense == "people":
            return Verdict("Precede", DOUBTFUL)
        if head.node.id not in self._targets and tail.node.id in self._sources:
            return Verdict("Used For", DOUBTFUL)
        return Verdict("Precede" if tail.node.id in self._sources else "Produce", DOUBTFUL)
