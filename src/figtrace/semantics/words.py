"""Text as comparable words: no case, no plural endings, no breaks over lines."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

HAN = "\u3400-\u9fff"
_LETTERS = rf"[^\W\d_{HAN}]+"
# A hyphen at the end of a line, or one of the marks that PDF extractors leave in its place.
_LINE_BREAK = r"(?:[-‐]\s+(?!(?:and|or|to)\b)|[\u00ad\ufffe\x02]\s*)(?=[a-z])"
_WORD = re.compile(rf"[{HAN}]|{_LETTERS}(?:{_LINE_BREAK}{_LETTERS})*|\d+(?:[.,]\d+)*")
_NOT_PLURAL = re.compile(r"(?:ss|us|[stx]is|^bias|^lens|^news|^series|^species)$")
_INFLECTION = re.compile(r"(?<=\w{3})(?:at(?:ion|ing|ed|e|or)|ion|ing|ment|ed|er|al|e|y|ied)$")


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def meets(self, other: "Span") -> bool:
        return max(self.start, other.start) < min(self.end, other.end)


class Wording:
    """A text's words. Each Chinese character is one, as Chinese marks no word boundaries."""

    def __init__(self, text: str) -> None:
        found = list(_WORD.finditer(text))
        self.spans = [Span(*match.span()) for match in found]
        self.words = [base_form(match[0]) for match in found]
        # Run together, so that "pre-processing", "pre processing" and "preprocessing" agree.
        self.key = "".join(self.words)
        edges = accumulate(map(len, self.words), initial=0)
        self._word_at = {edge: number for number, edge in enumerate(edges)}

    def find(self, key: str) -> Iterator[Span]:
        """Where whole words spell `key`, as offsets into the text."""
        at = self.key.find(key) if key else -1
        while at >= 0:
            if at in self._word_at and at + len(key) in self._word_at:
                first, after = self._word_at[at], self._word_at[at + len(key)]
                yield Span(self.spans[first].start, self.spans[after - 1].end)
            at = self.key.find(key, at + 1)


def key_of(text: str) -> str:
    return "".join(base_form(word) for word in _WORD.findall(text))


def is_chinese(text: str) -> bool:
    return re.search(f"[{HAN}]", text) is not None


@lru_cache(maxsize=1 << 15)
def base_form(written: str) -> str:
    """The word in lower case and in the singular."""
    word = unicodedata.normalize("NFKC", re.sub(_LINE_BREAK, "", written)).casefold()
    if written[:-1].isupper() and len(written) > 2 and written.endswith("s"):
        return word[:-1]  # CNNs
    if len(word) < 4 or not word.endswith("s") or _NOT_PLURAL.search(word):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("yses", "theses", "gnoses")):
        return word[:-2] + "is"
    if word.endswith(("sses", "xes", "tches", "nches", "oaches", "rches", "shes", "iruses")):
        return word[:-2]
    return word[:-1]


def stem(word: str) -> str:
    """A rough root that "evaluate", "evaluated" and "evaluation" share."""
    return _INFLECTION.sub("", word)


def canonical_id(mention: str) -> str:
    """The same for every spelling of a mention, in any paper. Signs that carry meaning stay."""
    text = unicodedata.normalize("NFKC", mention).replace("−", "-").replace("’", "'")
    text = re.sub(r"^(?:the|an?)\s+(?=[a-z]{3})", "", text.strip(), flags=re.IGNORECASE)
    signs = r"[+#%<>≤≥'′]|(?<=\w)-$|^-(?=\d)|(?<=\d)[-–:/](?=\d)"
    return "".join(map(base_form, re.findall(f"{_WORD.pattern}|{signs}", text))) or text
