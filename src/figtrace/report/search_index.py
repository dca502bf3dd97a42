"""An inverted index from words to figures, which scripts/search.js reads."""

import re
import unicodedata
from array import array
from collections import defaultdict
from itertools import pairwise

from figtrace.diagram import Figure

# Written so that JavaScript reads them alike: the index carries them, to split queries with.
_SEPARATORS = re.compile(r"""[\s,;:!?()\[\]{}"“”、。《》]+|\.(?=\s|$)""")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
# A line may break anywhere in a Chinese word.
_BREAK_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])")


class SearchIndex:
    """A query matches any part of a word, so Chinese needs no segmenting."""

    def __init__(self) -> None:
        self._figures_by_word: dict[str, array[int]] = defaultdict(lambda: array("I"))

    def add(self, rank: int, figure: Figure, source: str) -> None:
        texts = [
            source,
            figure.caption,
            *(node.text for node in figure.nodes),
            *(link.label for link in figure.links),
            *(entity.mention for entity in figure.entities),
        ]
        text = _BREAK_IN_CHINESE.sub("", " ; ".join(texts))
        folded = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower()
        for word in set(_SEPARATORS.split(folded)) - {""}:
            self._figures_by_word[word].append(rank)

    def contents(self) -> dict[str, str]:
        """A line for each word, and a line of the steps between its figures' ranks."""
        words = sorted(self._figures_by_word)
        steps = (
            ",".join(f"{b - a:x}" for a, b in pairwise([0, *self._figures_by_word[word]]))
            for word in words
        )
        return {
            "separators": _SEPARATORS.pattern,
            "words": "\n".join(words),
            "steps": "\n".join(steps),
        }
