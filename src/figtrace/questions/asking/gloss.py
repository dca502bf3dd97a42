"""A question as a short row of concepts, the same in English and Chinese.

"Which boxes come right after 'Dry'?" and "“Dry”的下一步是什么？" are both `what next @`.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from figtrace.questions.asking.labels import Mention
from figtrace.questions.asking.words import Token, tokens_of

SLOT, UNKNOWN = "@", "?"
LONGEST_PHRASE = 6  # words, or Chinese characters
_NOUNS = ("node", "step")
_TRANSPARENT = {"direct", *_NOUNS}  # may stand between a slot and its postposed relation
_DIRECTLY = {"before": "points", "reach": "points", "after": "next", "reached": "next"}
_DIRECTLY |= {"connected": "adjacent", "path": "edge"}
_EVENTUALLY = {"before": "reach", "points": "reach", "after": "reached", "next": "reached"}
_SAME_MEANING = [
    (r"\breach from\b", "reached"),
    (r"\b(points|before|reach|connected|adjacent|incoming) to\b", r"\1"),
    (r"\b(next|after|reached|outgoing) from\b", r"\1"),
    (r"\bto (reach|left|right|from)\b", r"\1"),
    (r"\b(next|after) (?:next|after)\b", r"\1"),
    (r"\b(points|before) (?:points|before)\b", r"\1"),
    (r"\bin\b(?! @)", ""),
]


class Word(NamedTuple):
    concept: str
    start: int
    end: int
    postposed: bool = False


def words_in(question: str, mentions: Sequence[Mention]) -> list[Word]:
    """Each mention is a slot, and each other phrase a concept or unknown."""
    words = [Word(SLOT, mention.start, mention.end) for mention in mentions]

    def is_free(token: Token) -> bool:
        return not any(m.start < token.end and token.start < m.end for m in mentions)

    for free, run in groupby(tokens_of(question), is_free):
        words += _concepts(list(run)) if free else ()
    return sorted(words, key=lambda word: word.start)


def glosses(words: Sequence[Word]) -> Iterator[str]:
    """The question with its general nouns, and then without them."""
    concepts = [word.concept for word in words]
    head = "count" if "count" in concepts else "what"
    if (
        "count" not in concepts
        and "what" not in concepts
        and {"is", "be", "whether"} & set(concepts)
    ):
        head = "is"
    row = _in_order(words)
    for adverb, changes in (("direct", _DIRECTLY), ("eventually", _EVENTUALLY)):
        if adverb in row:
            row = " ".join(row).replace("reach from", "reached").split()
            row = [changes.get(concept, concept) for concept in row if concept != adverb]
    for dropped in ((), _NOUNS, (*_NOUNS, "anywhere")):
        text = " ".join(concept for concept in row if concept not in dropped)
        for pattern, meaning in _SAME_MEANING:
            text = re.sub(pattern, meaning, text)
        yield " ".join([head, *text.split()])


def is_common(text: str) -> bool:
    """Whether a label is made only of words that questions use themselves."""
    return all(word.concept != UNKNOWN for word in words_in(text, ()))


def _in_order(words: Sequence[Word]) -> list[str]:
    row: list[str] = []
    concepts = [word.concept for word in words]
    if concepts[:1] == ["what"] and concepts[-2:] == ["is", SLOT] and words[-3].postposed:
        # In "which node's successor is X?", X is what stands in the relation.
        words = [*words[:-3], words[-1], words[-3]._replace(postposed=False)]
    for word in words:
        if word.postposed and SLOT in row and set(row[_last_slot(row) + 1 :]) <= _TRANSPARENT:
            row.insert(_last_slot(row), word.concept)
        elif word.concept == "what" and row[-1:] == ["in"] and SLOT not in row:  # "in which ..."
            row[-1] = "holds"
        elif word.concept not in ("filler", "is", "be", "whether", "count"):
            row.append(word.concept)
    return [concept for concept in row if concept != "what"]


def _last_slot(row: Sequence[str]) -> int:
    return len(row) - 1 - row[::-1].index(SLOT)


def _concepts(tokens: Sequence[Token]) -> Iterator[Word]:
    phrases, at = _phrases(), 0
    while at < len(tokens):
        size, meaning = 1, (UNKNOWN, False)
        for length in range(1, min(LONGEST_PHRASE, len(tokens) - at) + 1):
            if found := phrases.get(_phrase(tokens[at : at + length])):
                size, meaning = length, found
        yield Word(meaning[0], tokens[at].start, tokens[at + size - 1].end, meaning[1])
        at += size


def _phrase(tokens: Sequence[Token]) -> str:
    return " ".join(re.sub(r"(?<=\w\w)s$", "", token.text) for token in tokens)


@cache
def _phrases() -> dict[str, tuple[str, bool]]:
    tables = tomllib.loads((files(__package__) / "concepts.toml").read_text(encoding="utf-8"))
    return {
        _phrase(tokens_of(phrase)): (concept, table == "postposed")
        for table, concepts in tables.items()
        for concept, phrases in concepts.items()
        for phrase in phrases.split()
    }
