"""Abbreviations and the full names that the paper gives them."""

import re

from figtrace.semantics.lexicon import word_list
from figtrace.semantics.words import Span, Wording

# A word with a capital after its first letter: RNA, codeML, Bi-LSTM.
PROPER_NAME = r"[A-Za-z][\w.+-]*[A-Z][\w.+-]*"
_BRACKETED = re.compile(r"\s*[(（]([^()（）,;]+)[)）]")


def abbreviates(short: str, long: str) -> bool:
    """Whether the letters of `short` run through `long` in order, from its first letter."""
    letters = [letter for letter in short.removesuffix("s").casefold() if letter.isalnum()]
    if not (2 <= len(letters) <= len(long) / 2 and re.fullmatch(PROPER_NAME, short)):
        return False
    rest = iter(long.casefold())
    return letters[0] == long[0].casefold() and all(letter in rest for letter in letters)


def other_name(text: str, place: Span) -> Span | None:
    """The other half of "long name (LN)", whichever half stands at `place`."""
    name = place.of(text)
    after = _BRACKETED.match(text, place.end)
    if after and (abbreviates(after[1], name) or abbreviates(name, after[1])):
        return Span(*after.span(1))
    opening = re.search(r"\s*[(（]$", text[: place.start])
    if not opening or not text.startswith((")", "）"), place.end):
        return None
    # Schwartz and Hearst's rule: the shortest run of words before it that the letters run through.
    words = Wording(text[: opening.start()])
    for span, word in list(zip(words.spans, words.words, strict=True))[::-1][: 2 * len(name)]:
        is_filler = word in word_list("english", "determiners", "prepositions")
        if not is_filler and abbreviates(name, text[span.start : opening.start()]):
            return Span(span.start, opening.start())
    return None
