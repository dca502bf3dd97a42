"""What the wording of a free question says: the kind of thing sought, and on which side of what."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from figtrace.questions.asking.words import HAN, Token, is_chinese, stem, terms_of

_WH = re.compile(
    r"\b(?:which|what|who|whom|where|how|name|identify|list|give|state)\b|哪|什么|何|谁|啥", re.I
)
_FOCUS = re.compile(
    r"\b(?:(?:what|which)(?:['’]s| is| are| was| were)? the (?:name|title|label) of (?:the|an?)"
    r"|(?:what|which) (?:kind|type|sort|form)s? of|which (?:one )?of the|what (?:is|are) the"
    r"|which|what|how many|(?:name|identify|give|state) (?:the|an?|one))\s+((?:[\w'’/-]+\s*){1,4})"
    rf"|(?:哪|什么|何种?|多少|几)一?[个种些类项条张位]?(?:样的)?([{HAN}]{{1,4}})",
    re.IGNORECASE,
)
_AFTER_NOUN = re.compile(
    r"(?:is|are|was|were|do|does|did|has|have|can|will|that|which|of|in|on|at|to|for|from|with|by"
    r"|the|an?|both|comes?|lies?|sits?|\w+ly|(?:hold|contain|surround|enclos|connect)ing)$"
)
_ARTICLE = r"(?:\s+(?:the|an?|each|both|its|their))*(?:\s+[\w-]+)??[\s\"“'‘(]*$"
_LEADS_ON = re.compile(
    r"\b(?:from|after|once|when|if|between|following|upon"
    rf"|(?:output|result|product|outcome)s? of){_ARTICLE}",
    re.I,
)
_LEADS_BACK = re.compile(
    rf"\b(?:(?<!back )into|to|before|for|(?:input|source|cause)s? of){_ARTICLE}", re.I
)
_AGENT = re.compile(rf"\bby{_ARTICLE}", re.I)
_EXCEPTED = re.compile(
    r"(?:\b(?:besides?|apart from|aside from|other than|except(?: for)?|in addition to"
    r"|outside(?: of)?|(?:along|together|in parallel) with|alongside|not(?: in)?)"
    rf"{_ARTICLE}|除了?)$",
    re.IGNORECASE,
)


class Side(NamedTuple):
    """Where the answer lies from something that the question names."""

    way: str  # forward or backward
    stated: bool  # by a known word, and not only by the order of the words


def focus_of(question: str) -> list[Token]:
    """The terms of the noun phrase that says what is sought: "hidden state" after "which"."""
    match = _FOCUS.search(question)
    if match is None:
        return []
    start, end = match.span(match.lastindex or 0)
    words = list(re.finditer(r"\S+", question[start:end]))
    for index, word in enumerate(words):
        following = words[index + 1][0] if index + 1 < len(words) else ""
        is_verb = word[0].endswith("s") and not re.match(r"(?:are|were|do|have|of)$", following)
        is_verb &= not word[0].endswith(("ss", "us", "is")) and "many" not in match[0]
        is_verb |= re.fullmatch(r"\w{2,}[^e]ed", word[0]) is not None
        if _AFTER_NOUN.match(word[0]) or (is_verb and (index or " the " not in match[0])):
            end = start + word.start()
            break
    return [term for term in terms_of(question) if start <= term.start and term.end <= end]


def side_of(question: str, start: int, end: int) -> Side:
    before, after = question[:start], question[end:]
    if is_chinese(before + after):
        return _chinese_side(before, after)
    clause = re.split(r"[,;]", before)[-1]
    if re.search(r"\bbetween\b.*\band\b", clause):
        return Side("backward", stated=True)
    if _AGENT.search(before):
        return _side(_verb(clause, last=True), as_subject=True)
    if _LEADS_ON.search(before):
        return Side("forward", stated=True)
    is_subject = not _WH.search(before) or re.search(r"\b(?:do|does|did|is|are)" + _ARTICLE, clause)
    if not is_subject:
        if _LEADS_BACK.search(before) or re.search(r"\bback (?:in)?to" + _ARTICLE, before):
            return Side("backward", stated=True)
        return _side(_verb(clause, last=True), as_subject=False)
    if re.search(r"\b(?:to|into|before|next)\b|\binherit", after):
        return Side("forward", stated=True)
    if re.search(r"\b(?:from|after)\b", after):
        return Side("backward", stated=True)
    is_passive = re.search(r"\b(?:is|are|was|were)\b", question) and re.search(
        r"\w(?:ed|en)\b", after
    )
    return _side(_verb(after, last=False), as_subject=not is_passive)


def is_excepted(question: str, start: int) -> bool:
    return _EXCEPTED.search(question[:start]) is not None or (
        question[:start].endswith(("与", "和", "同"))
        and bool(re.search("一起|共同|并列", question))
    )


def is_setting(question: str, start: int, end: int) -> bool:
    """Whether a name says where to look, as in "in panel (a)" and "在编码器中"."""
    before = re.search(rf"\b(?:in|inside|within|of|under|during){_ARTICLE}", question[:start], re.I)
    return bool(before or re.match(r".{0,3}?(?:[中里内]|的哪)", question[end:]))


def has_cue(text: str, *name: str) -> bool:
    """Whether the text has a word of the list of that name in `cues.toml`."""
    return next(_found(text, *name), None) is not None


def types_sought(focus: str) -> set[str]:
    return {name for name in _tables()["types"] if has_cue(focus, "types", name)}


def _chinese_side(before: str, after: str) -> Side:
    if re.match(r"[^，,哪什]{0,6}?(?:之后|以后|后|的输出|的结果)", after):
        return Side("forward", stated=True)
    if re.match(r"[^，,哪什]{0,6}?(?:之前|以前|前|的输入|的来源)|是?(?:通过|从|用)", after):
        return Side("backward", stated=True)
    if _WH.search(after):
        return _side(_verb(after, last=False), as_subject=True)
    if before.endswith(("对", "将", "把")):
        return Side("forward", stated=False)
    return _side(_verb(before, last=True), as_subject=False)


def _side(verb: str | None, as_subject: bool) -> Side:
    """A verb that is not known is taken to run with the arrow, as most do."""
    return Side("forward" if (verb != "takes") == as_subject else "backward", verb is not None)


def _verb(text: str, last: bool) -> str | None:
    found = sorted((at, kind) for kind in ("gives", "takes") for at in _found(text, kind))
    return found[-1 if last else 0][1] if found else None


def _found(text: str, *name: str) -> Iterator[int]:
    words = _words(*name)
    for match in re.finditer(r"[a-z-]+", text.lower()):
        if stem(match[0]) in words:
            yield match.start()
    yield from (text.find(word) for word in words if word in text and is_chinese(word))


@cache
def _words(*name: str) -> frozenset[str]:
    listed: Any = _tables()
    for key in name:
        listed = listed[key]
    return frozenset(map(stem, listed.split()))


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "cues.toml").read_text(encoding="utf-8"))
