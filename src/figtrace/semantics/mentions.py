"""Cut a node's text into the things that it mentions."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from figtrace.semantics.abbreviations import PROPER_NAME, abbreviates
from figtrace.semantics.lexicon import in_either_language, senses
from figtrace.semantics.panels import panel_tag
from figtrace.semantics.words import HAN, Span, is_chinese, key_of

# main: what the node stands for, and where its arrows end. The others say more about it: a second
# name, a name in brackets, a listed member, a head count, or a value.
Role = Literal["main", "alias", "aside", "item", "count", "value"]

# Longer texts are prose or example data, and name nothing.
MAX_WORDS = 16
MAX_HAN = 32

_NUMBER = r"\d+(?:[.,]\d+| \d{3}\b)*"
_UNIT = (
    r"(?:%|‰|°\s?[CF]?|℃|[kMGT]?(?:Hz|B|bps|Pa|W|Wh|V)|[mµμnkc]?(?:g|[lL]|m|M|s|mol)|[KAh]|min|rpm|dB"
    r"|ppm|(?:sec|second|minute|hour|day|week|month|year|litre|liter|bit|byte)s?|[天年月例个次人篇]|小时)"
)
QUANTITY = rf"(?:[<>≤≥~≈±]\s?)?[-−+]?{_NUMBER}(?:\s?[-–~±×x]\s?{_NUMBER})*(?:\s?{_UNIT}(?:/\w+)?)?"
_COUNT = re.compile(rf"[(（\[]?\s*\b(?P<n>[nNk]\s*[=＝]\s*{_NUMBER})\s*[例篇人]?\s*[)）\]]?")
_BRACKETED_COUNT = re.compile(rf"[(（]\s*(?P<n>{_NUMBER})\s*[例篇人]?[)）]")
_KEYED_VALUE = re.compile(rf"(?<=[^\W\d]{{2}})\s*[:：=]\s*(?P<n>{QUANTITY})(?![\w.])")
_LAST_NUMBER = re.compile(rf"(?<=[A-Za-z)]{{2}})\s+(?P<n>{_NUMBER})$")
_FIRST_NUMBER = re.compile(rf"(?P<n>{_NUMBER})\s+(?=[A-Za-z]{{4}})(?!{_UNIT}\b)")
_NUMBERED_STEP = r"(?i:step|stage|phase|步骤|阶段)\s*(?:\d+|[IVX]+\b|[一二三四五六七八九])"
_ORDINAL = re.compile(
    rf"\s*(?:{_NUMBERED_STEP}\s*[:：.、–-]?|\d{{1,2}}[.)、](?!\d)|[(（]\d{{1,2}}[)）]|[①-⑳])\s*(?=\w)"
)
_BULLET = re.compile(r"[•●▪■◦‣➢►✓\uf0b7\uf0a7;；]|(?:^|\s)[·*]\s?(?=[^\W\d]{2})|\s-(?=[A-Z][a-z])")
_UML_MEMBER = re.compile(r"(?:[{<]\w[>}])?\s[-+#]\s?\w+(?:\s?:\s|\(\))")
_COLON = re.compile(r"(?<=[^\W\d]{2})\s?(?::\s|：)")
_COMMA = re.compile(r",\s|[，、]")
_ASIDE = re.compile(r"(?<=\S)\s*[(（](?P<inside>[^()（）]+)[)）]$")
# A word or two in brackets tell like units apart, and stay: "Control (untreated)".
_QUALIFIER = re.compile(rf"[A-Za-z][a-z]+(?: [A-Za-z][a-z]+)?|[{HAN}]{{1,4}}")
_ALTERNATIVES = re.compile(rf"({PROPER_NAME}) (?:or|and|&) ({PROPER_NAME})")
_REAL_WORD = re.compile(rf"[A-Za-z]{{3,}}|[{HAN}]{{2,}}")
_EDGE_MARKS = " \t\r\n,;:，；：、。.…-–—•·*"


class Mention(NamedTuple):
    span: Span
    role: Role


def find_mentions(text: str, *, counts_expected: bool = False) -> list[Mention]:
    """In order of place. With `counts_expected`, a bare number at either end is a head count."""
    start = tag.end if (tag := panel_tag(text)) else 0
    if ordinal := _ORDINAL.match(text, start):
        start = ordinal.end()
    member = _UML_MEMBER.search(text, start)
    whole = _trimmed(text, Span(start, member.start() if member else len(text)))
    if re.fullmatch(QUANTITY, whole.of(text)):
        # A small bare number is the badge of a step, not a value.
        return [] if re.fullmatch(r"\d{1,2}", whole.of(text)) else [Mention(whole, "main")]
    numbers = list(_numbers(text, whole, counts_expected))
    cuts = [cut for cut, _ in numbers] + [Span(*m.span()) for m in _BULLET.finditer(text, *whole)]
    pieces = [piece for piece in _between(text, whole, cuts) if _names_something(piece.of(text))]
    mentions = [mention for _, mention in numbers]
    if pieces:
        is_bare_list = _BULLET.match(text.lstrip()) is not None
        mentions += _heading(text, pieces[0])
        role: Role = "main" if is_bare_list else "item"
        mentions += [Mention(piece, role) for piece in pieces[1:]]
    return sorted(m for m in mentions if _names_something(m.span.of(text)))


def has_count(text: str) -> bool:
    """Whether the text may end or begin with a head count, as in a flow of trial participants."""
    text = text.strip()
    several_words = len(_REAL_WORD.findall(text)) > 1 and not re.fullmatch(_NUMBERED_STEP, text)
    bare = _LAST_NUMBER.search(text) or _FIRST_NUMBER.match(text)
    return bool(_COUNT.search(text) or _BRACKETED_COUNT.search(text) or (several_words and bare))


def _numbers(text: str, whole: Span, counts_expected: bool) -> Iterator[tuple[Span, Mention]]:
    """Each count or value, with the stretch of text that it takes up."""
    found: list[tuple[re.Match[str] | None, Role]]
    found = [(match, "count") for match in _COUNT.finditer(text, *whole)]
    role: Role = "count" if counts_expected else "value"
    found += [(match, role) for match in _KEYED_VALUE.finditer(text, *whole)]
    if counts_expected and not found:
        found = [(match, "count") for match in _BRACKETED_COUNT.finditer(text, *whole)]
        bare = _LAST_NUMBER.search(text, *whole) or _FIRST_NUMBER.match(text, *whole)
        found = found or [(bare, "count")]
    for match, role in found:
        if match:
            yield Span(*match.span()), Mention(Span(*match.span("n")), role)


def _heading(text: str, span: Span) -> Iterator[Mention]:
    """The main mention of a label, with what follows it after a colon or in brackets."""
    span = _without_formula(text, span)
    if (colon := _COLON.search(text, *span)) and _is_balanced(text[span.start : colon.start()]):
        yield from _heading(text, Span(span.start, colon.start()))
        yield from (Mention(item, "item") for item in _listed(text, Span(colon.end(), span.end)))
        return
    aside = _ASIDE.search(text, span.start + 1, span.end)
    if aside and _REAL_WORD.search(text, span.start, aside.start()):
        name, inside = Span(span.start, aside.start()), _trimmed(text, Span(*aside.span("inside")))
        asides = list(_asides(text, name.of(text), inside))
        yield from asides
        if asides or not _QUALIFIER.fullmatch(inside.of(text)):
            span = name
    if names := _ALTERNATIVES.fullmatch(text, *span):
        yield from (Mention(Span(*names.span(group)), "main") for group in (1, 2))
    else:
        yield Mention(_without_formula(text, _trimmed(text, span)), "main")


def _asides(text: str, main: str, inside: Span) -> Iterator[Mention]:
    said = inside.of(text)
    translated = is_chinese(main) != is_chinese(said) and _REAL_WORD.fullmatch(said.split(" ")[0])
    if translated or abbreviates(said, main) or abbreviates(main, said):
        yield Mention(inside, "alias")
        return
    marks = re.compile(r",\s|[，、]|(?<!\d)/|/(?=[A-Z])").finditer(text, *inside)
    for part in _between(text, inside, [Span(*mark.span()) for mark in marks]):
        if re.fullmatch(QUANTITY, part.of(text)) and re.search(f"{_UNIT}$", part.of(text)):
            yield Mention(part, "value")
        elif _is_proper_name(part.of(text)):
            yield Mention(part, "aside")


def _is_proper_name(said: str) -> bool:
    is_unknown = re.fullmatch("[A-Z][a-z]+", said) and key_of(said) not in senses(
        "english", "heads"
    )
    return len(said) > 2 and bool(re.fullmatch(PROPER_NAME, said) or is_unknown)


def _listed(text: str, span: Span) -> list[Span]:
    if not _is_balanced(span.of(text)) or "(" in span.of(text):
        return [_trimmed(text, span)]
    return _between(text, span, [Span(*comma.span()) for comma in _COMMA.finditer(text, *span)])


def _without_formula(text: str, span: Span) -> Span:
    """Leave off the symbols after a name: `Hidden states h1, h2, …` or `Query q`."""
    if words := list(_REAL_WORD.finditer(text, *span)):
        rest = text[words[-1].end() : span.end]
        is_formula = re.fullmatch(r"\s+(?:[a-zα-ω]['’′]?|[a-zα-ω]\w?\b.*[,=…:(].*)", rest)
        if is_formula and _is_balanced(rest):
            return Span(span.start, words[-1].end())
    return span


def _between(text: str, whole: Span, cuts: list[Span]) -> list[Span]:
    pieces, at = [], whole.start
    for cut in [*sorted(cuts), Span(whole.end, whole.end)]:
        pieces.append(_trimmed(text, Span(at, max(at, cut.start))))
        at = max(at, cut.end)
    return [piece for piece in pieces if piece.end > piece.start]


def _trimmed(text: str, span: Span) -> Span:
    """Without punctuation at its ends, or a bracket that a cut has left open."""
    said = span.of(text)
    marks = _EDGE_MARKS if _is_balanced(said) else _EDGE_MARKS + "()（）"
    start, end = len(said) - len(said.lstrip(marks)), len(said.rstrip(marks))
    if start >= end:
        return Span(span.start, span.start)
    # A minus sign is part of "-80" and of "CD4-".
    start -= said[:start].endswith("-") and said[start].isdigit()
    end += said[end:].startswith("-") and said[end - 1].isdigit()
    return Span(span.start + start, span.start + end)


def _is_balanced(text: str) -> bool:
    return text.count("(") + text.count("（") == text.count(")") + text.count("）")


def _names_something(said: str) -> bool:
    key = key_of(said)
    is_signpost = key in in_either_language("signposts") and len(key) + is_chinese(key) > 1
    is_short = len(said.split()) <= MAX_WORDS and len(re.findall(f"[{HAN}]", said)) <= MAX_HAN
    return bool(key) and is_short and not is_signpost
