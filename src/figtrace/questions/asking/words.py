"""Text as words that can be compared, in English and Chinese."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

HAN = "\u3400-\u9fff"
# Signs that tell labels apart, as in "x < 1" and "x > 1". Other punctuation does not count.
_SIGNS = "+<>=≤≥≠#*%×−"
_TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+|[{_SIGNS}]")
_TERM = re.compile(
    rf"[{HAN}]+|[A-Z]?[a-z]{{2,}}(?![a-z\d])|[A-Z]{{2,}}(?=[A-Z][a-z]{{2}})|[^\W_{HAN}]+"
)
_PLURAL = re.compile(r"(?<=\w\w[^sui])s$")
_ENDING = re.compile(
    r"(?<=\w{3})(?:i[sz]ation|i[sz](?:ing|ed|er|e)|ication|at(?:ion|ing|ed|or|e)|ion|ing|ment"
    r"|ency|ence|ance|ent|i?ed|i?er|or|al|ive|ly|i?e|y)$"
)
_DOUBLED = re.compile(r"(?<=\w\w)(\w)\1$")
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the of to in on at by for from with into onto as and or is are was were be been
        being do does did has have had it its this that these those there their they them we you
        i s which what who whom whose where when how why can could will would should may must
        each both all any some one than then also just once diagram shown according
        的 了 是 在 和 与 跟 同 及 或 被 把 对 从 由 个 这 该 其 请
        吗 呢 哪 什 么 谁 中 里 有 会 要 一""",
    )
)


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    """Words, signs and single Chinese characters, with no case."""
    return [Token(folded(m[0]), m.start(), m.end()) for m in _TOKEN.finditer(text)]


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=1 << 14)
def key_of(text: str) -> str:
    """A text without its case, spaces and punctuation, unless that is all there is to it."""
    return "".join(_TOKEN.findall(folded(text))) or "".join(text.split())


def is_chinese(text: str) -> bool:
    return re.search(f"[{HAN}]", text) is not None


def stem(word: str) -> str:
    """A rough root that "evaluates", "evaluated" and "evaluation" share."""
    return _DOUBLED.sub(r"\1", _ENDING.sub("", _PLURAL.sub("", word)))


@lru_cache(maxsize=1 << 12)
def terms_of(text: str) -> tuple[Token, ...]:
    """What a text is about: the roots of its words, or its Chinese characters and their pairs."""
    terms: list[Token] = []
    for match in _TERM.finditer(text):
        word, at = folded(match[0]), match.start()
        if is_chinese(word):
            pieces = [(i, word[i : i + n]) for i in range(len(word)) for n in (1, 2)]
            terms += [
                Token(piece, at + i, at + i + len(piece))
                for i, piece in dict.fromkeys(pieces)
                if not any(character in STOP_WORDS for character in piece)
            ]
        elif word not in STOP_WORDS or (len(word) == 1 and match[0].isupper()):
            terms.append(Token(stem(word), at, match.end()))
    return tuple(terms)


def roots_of(text: str) -> frozenset[str]:
    return frozenset(term.text for term in terms_of(text))
