"""Where the paper's sentences name a diagram's units. A wrong match is worse than none."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from figtrace.semantics.abbreviations import other_name
from figtrace.semantics.lexicon import in_either_language, senses, stop_words
from figtrace.semantics.passages import Nearness, Passage
from figtrace.semantics.words import Span, Wording, is_chinese, key_of, stem

DISTINCTIVE_HAN = 4  # characters; shorter Chinese words are everyday ones
# A reworded label must keep this share of its content words, and this many.
MIN_OVERLAP, MIN_SHARED = 0.75, 2
# However long the label, this many words (or pairs of Chinese characters) are no accident.
AMPLE_WORDS, AMPLE_PAIRS = 4, 6
SHORT_ACRONYM = 3  # letters: these mean several things, even in one paper
# Its words must also stay together: within this many times the label's length.
MAX_SPREAD = 2


class Hit(NamedTuple):
    passage: int
    span: Span
    exact: bool
    share: float = 1.0  # of the name's content words
    defines: bool = False  # the sentence pairs the name with its abbreviation or full form


class Name:
    """One of a node's mentions, and how much it takes to be sure that a sentence means it."""

    def __init__(self, mention: str) -> None:
        self.mention = mention
        self.wording = Wording(mention)
        self._pieces = {piece for piece, _ in _pieces(self.wording) if piece.isalpha()}
        words = [word for word in self.wording.words if word.isalpha()]
        self.is_symbol = not is_chinese(mention) and all(len(word) < 3 for word in words)
        self.is_common = self.wording.key in in_either_language("common")
        if is_chinese(mention):
            self.is_distinctive = len(self.wording.key) >= DISTINCTIVE_HAN
        else:
            is_proper = re.search(r"\w[A-Z]", mention) and not _is_shouted(mention)
            is_phrase = sum(word not in stop_words() and len(word) > 1 for word in words) > 1
            self.is_distinctive = not self.is_symbol and (is_phrase or bool(is_proper))

    def hits(self, passages: Sequence[Passage]) -> Iterator[Hit]:
        key = self.wording.key
        is_unsearchable = key in stop_words() or not any(map(str.isalpha, key))
        if is_unsearchable or (len(key) < 2 and not re.match("[α-ω]", key)):
            return
        for number, passage in enumerate(passages):
            spans = [span for span in passage.wording.find(key) if self._agrees(span, passage)]
            for span in spans:
                defines = other_name(passage.snippet.text, span) is not None
                yield Hit(number, span, True, defines=defines)
            if not spans and passage.nearness >= Nearness.BESIDE:
                yield from filter(None, [self._reworded(number, passage)])

    def _agrees(self, span: Span, passage: Passage) -> bool:
        """A symbol or short acronym must agree in case too: "OR" is not "or"."""
        is_short = self.is_symbol or (self.mention.isupper() and len(self.mention) <= SHORT_ACRONYM)
        found = re.sub(r"\W", "", span.of(passage.snippet.text))
        return not is_short or found.startswith(re.sub(r"\W", "", self.mention))

    def _reworded(self, number: int, passage: Passage) -> Hit | None:
        chinese = is_chinese(self.mention)
        ample = min(MIN_OVERLAP * len(self._pieces), AMPLE_PAIRS if chinese else AMPLE_WORDS)
        needed = max(MIN_SHARED + chinese, ample)
        if self.is_symbol or len(self._pieces) < needed:
            return None
        shared = [(piece, at) for piece, at in _pieces(passage.wording) if piece in self._pieces]
        reach = MAX_SPREAD * len(self.wording.words)
        found = []
        for _, first in shared:
            window = {piece: at for piece, at in shared if first <= at < first + reach}
            if len(window) >= needed:
                spans = passage.wording.spans
                span = Span(spans[first].start, spans[max(window.values())].end)
                found.append(Hit(number, span, False, len(window) / len(self._pieces)))
        return max(found, key=lambda hit: hit.share, default=None)


@lru_cache(maxsize=512)  # every long label searches the same sentences
def _pieces(wording: Wording) -> list[tuple[str, int]]:
    """Stems of content words and pairs of Chinese characters, each with its word's number."""
    pieces = []
    for at, (word, following) in enumerate(pairwise([*wording.words, ""])):
        if len(word) == 1 and is_chinese(word):
            if len(following) == 1 and is_chinese(following):
                pieces.append((word + following, at))
        elif word not in stop_words():
            pieces.append((stem(word), at))
    return pieces


def _is_shouted(mention: str) -> bool:
    """An ordinary word in capitals, which is no acronym."""
    key = key_of(mention)
    return key in senses("english", "heads") or key in in_either_language("common")


def find_hits(
    names: Mapping[str, Sequence[str]], passages: Sequence[Passage]
) -> dict[str, dict[int, Hit]]:
    """For each node, its trusted hit in each passage."""
    distinct = {mention: Name(mention) for mentions in names.values() for mention in mentions}
    in_passage: dict[int, list[tuple[Name, Hit]]] = {}
    for name in distinct.values():
        for hit in name.hits(passages):
            in_passage.setdefault(hit.passage, []).append((name, hit))
    trusted: dict[str, dict[int, Hit]] = {mention: {} for mention in distinct}
    for number, found in in_passage.items():
        rivals = {hit for _, hit in found}
        standing = [(name, hit) for name, hit in found if not _is_shadowed(hit, rivals)]
        named = {name.wording.key for name, _ in standing if not name.is_common}
        for name, hit in standing:
            company = len(named) - (name.wording.key in named)
            if hit.defines or _is_trusted(name, passages[number].nearness, company):
                trusted[name.mention].setdefault(number, hit)
    return {
        node_id: {n: hit for mention in reversed(mentions) for n, hit in trusted[mention].items()}
        for node_id, mentions in names.items()
    }


def _is_shadowed(hit: Hit, rivals: Iterable[Hit]) -> bool:
    """A sentence's "vector index" is not also the unit "Index", nor "Sparse vector index"."""
    return any(
        (other.exact and other.span.covers(hit.span) and (other.span != hit.span or not hit.exact))
        or (other.share > hit.share and other.span.meets(hit.span))
        for other in rivals
    )


def _is_trusted(name: Name, nearness: Nearness, company: int) -> bool:
    """The vaguer the name, the nearer the sentence must be, or the more units it must name."""
    if name.is_distinctive:
        return nearness >= Nearness.BESIDE or company > 0 or len(name.mention) > SHORT_ACRONYM
    if name.is_common or name.is_symbol:
        return nearness == Nearness.CAPTION or (nearness == Nearness.CITING and company > 0)
    if nearness == Nearness.ELSEWHERE:
        return company > 1
    return nearness >= Nearness.CITING or company > 0
