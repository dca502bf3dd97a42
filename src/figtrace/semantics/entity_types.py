"""Settle what each unit names, from its words, its shape and the units around it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from figtrace.diagram import Link, Node
from figtrace.semantics.lexicon import TYPE_OF, Sense
from figtrace.semantics.themes import Theme
from figtrace.semantics.word_senses import ENDING, Guess

BY_SHAPE, BY_LOOK, BY_PLACE = 0.6, 0.5, 0.4
# A diagram is about a field's things when this share of its understood units are of that sense.
DOMINANT = 0.5
WORDY = 4  # words: among steps, a label this long with no known head is a step too
SHAPE_SENSES: Mapping[str | None, Sense] = {
    "cylinder": "data",
    "document": "data",
    "parallelogram": "data",
    "diamond": "method",
}
_SYMBOL = re.compile(r"[\[<].*[\]>]|[^\W\d][a-z]?(?:[\W_]*(?:\d|[ijknt]\b))*[\W_]*")


class Surroundings:
    """What the rest of a diagram suggests for a mention whose own words say little."""

    def __init__(
        self, known: Sequence[tuple[Node, Guess]], links: Iterable[Link], theme: Theme | None
    ) -> None:
        self._theme = theme
        self._known = [
            (node, g.sense) for node, g in known if g.confidence >= ENDING and not g.rivals
        ]
        self._senses = Counter(sense for _, sense in self._known)
        arrows = [link for link in links if link.directed]
        self._inner = {link.source for link in arrows} & {link.target for link in arrows}
        self._linked = {end for link in arrows for end in (link.source, link.target)}

    def settle(self, mention: str, guess: Guess | None, node: Node) -> Guess:
        if (shaped := SHAPE_SENSES.get(node.shape)) and (not guess or guess.confidence < BY_SHAPE):
            return Guess(shaped, BY_SHAPE)
        is_vague = not guess or guess.confidence <= ENDING
        if self._theme == "constructs" and is_vague and not (guess and guess.sense == "problem"):
            return Guess("indicator", BY_LOOK)
        is_wordy = len(mention.split()) >= WORDY and not (guess and guess.confidence >= ENDING)
        if is_wordy and node.id in self._linked and self._mostly("method"):
            return Guess("method", BY_PLACE)
        guess = guess or self._guess(mention, node)
        if guess.sense in ("learning", "method") and guess.rivals == ("data",):
            # "Prediction" is a step within a flow, and a result at its end.
            guess = Guess(guess.sense if node.id in self._inner else "data", ENDING)
        elif guess.rivals:
            guess = Guess(max((guess.sense, *guess.rivals), key=self._support), ENDING)
        if guess.sense == "part" and self._senses["learning"]:
            return Guess("learning", guess.confidence)
        # Among constructs such as trust and intention, "adoption" is one more, not a procedure.
        if guess.sense == "method" and guess.confidence <= ENDING and self._mostly("indicator"):
            return Guess("indicator", BY_LOOK)
        return guess

    def _guess(self, mention: str, node: Node) -> Guess:
        is_biology = self._senses["regulator"] > self._senses["learning"] + self._senses["tool"]
        if is_biology or self._theme == "regulation":
            return Guess("regulator", BY_LOOK)
        if all(map(_SYMBOL.fullmatch, mention.split())) or re.match("[α-ωΑ-Ω]", mention):
            return Guess("indicator" if re.match("[α-ωΑ-Ω]", mention) else "data", BY_PLACE)
        if node.type == "Image":
            return Guess("data", BY_SHAPE)
        if node.type == "Branch":
            return Guess("tool" if self._mostly("tool", "part") else "method", BY_PLACE)
        if alike := self._sense_of_lookalikes(node):
            return Guess(alike, BY_LOOK)
        for sense in ("indicator", "substance", "problem"):
            if self._mostly(sense):
                return Guess(sense, BY_PLACE)
        if self._mostly("tool", "part") and not self._senses["learning"]:
            return Guess("tool", BY_PLACE)
        # What goes in or comes out of a flow is mostly a thing, and what lies within it a step.
        is_end = node.id in self._linked - self._inner
        return Guess("data" if is_end else "method", BY_PLACE)

    def _support(self, sense: Sense) -> int:
        # Steps abound in every field, so their number says nothing about a word's meaning.
        if sense == "method":
            return 0
        return self._senses[sense] + (self._senses["learning"] if sense == "part" else 0)

    def _mostly(self, *senses: Sense) -> bool:
        count = sum(self._senses[sense] for sense in senses)
        return count > 1 and count >= DOMINANT * len(self._known)

    def _sense_of_lookalikes(self, node: Node) -> Sense | None:
        """Authors draw things of one kind alike, unless they draw everything alike."""
        look = (node.shape, node.colour)
        alike = [sense for other, sense in self._known if (other.shape, other.colour) == look]
        if not alike or len(alike) == len(self._known):
            return None
        sense, _ = Counter(alike).most_common(1)[0]
        agreeing = sum(TYPE_OF[other] == TYPE_OF[sense] for other in alike)
        return sense if agreeing > DOMINANT * len(alike) else None
