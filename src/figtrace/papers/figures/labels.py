"""How papers name their figures, at the start of a caption and in running text."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Series = Literal["figure", "scheme", "supplement"]

# Full-width forms and dashes, one character for one, so that offsets hold.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys(map(ord, "\u3000\u00a0\u2002\u2003\u2009\u202f"), ord(" "))
_PLAIN |= dict.fromkeys(map(ord, "‐‑−\u00ad"), ord("-"))

_NAME = (
    r"(?P<supplement>(?:Supplementa(?:ry|l)|Suppl?\.|Extended\s+Data|Appendix)\s+|附)?"
    r"(?:(?P<scheme>Schemes?|图式)|F ?i ?g ?(?:u ?r ?[ea]s?|s)?|Abb(?:ildung)?|[图圖図])"
)
_DIGITS = r"(?:[A-Z][.-]?)?\d{1,3}(?!\d)"
# A part after the dot has two digits at most and is no quantity: "Fig. 2.3D view" is figure 2.
_JOINT = r"(?:[.·]|[-–—]| ?[-.] ?(?=\d{1,2} ?[\u4e00-\u9fff](?<![年个种维次层])))"
_NUMBER = rf"{_DIGITS}(?:{_JOINT}\d{{1,2}}(?![\d%]|D\b)){{0,2}}"
_CHINESE_DIGITS = "一二三四五六七八九十"
_CAPTION = re.compile(
    rf"[\s▲▼◀▶◂▸►◄■●◆□|\[【]*(?i:{_NAME})\s*[.:-]?\s*(?:No\.\s*)?"
    rf"(?P<number>{_NUMBER}|[IVX]{{1,5}}\b|[A-Z](?=[.:])|[{_CHINESE_DIGITS}]{{1,3}}(?![般样些起]))"
    r"(?P<panel>[a-hA-H](?=[.:]))?[\]】]?"
)
_OTHER_FLOAT = re.compile(
    r"\s*(?:(?i:(?:Supplementary\s+)?T ?a ?b ?(?:l ?e|\.)|Algorithm|Listing)|[附续]?表|算法)"
    r"\s*(?:[A-Z]?\.?\d[\d.-]*+|[IVX]+\b)(?!\s*(?:[a-z,)]|所示|给出|列出|显示|可[以见知]|[中为是]))"
)
_MENTION = re.compile(
    rf"(?<![A-Za-z])(?i:{_NAME})\s*\.?\s*(?P<numbers>(?:{_NUMBER}|[IVX]{{1,5}}\b|[{_CHINESE_DIGITS}]+)"
    rf"(?:(?:[a-zA-Z]\b|\s?\([a-z]\))?\s*(?:,\s*and|and|to|[,&、和与及至~–-])\s*{_NUMBER})*)"
)
_DELIMITER = re.compile(r"\s*(?:[.:|—–│｜]|-\s)")
_CONTINUED = re.compile(r"\W*(?:cont(?:inued|['’]?d|\.)|续)", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"(?:[.·…] ?){5,}\s*\d*\s*$")
# What follows a label that is the subject of a sentence, or one of a list.
_SENTENCE = re.compile(
    r"\s*(?:\(?[a-hA-H]\)|[a-h]\b)?\s*(?:[,;)\]、。~]|(?:and|or|to|in|of|for|is|are|was|has|can|"
    r"also|then|we|above|below|(?:show|illustrate|present|depict|give|provide|describe|display|"
    r"compare|demonstrate|represent|indicate|report|contain|outline|explain|summari[sz]e|reveal|"
    r"visuali[sz]e|suggest|list|detail|highlight)(?:s|e?d)|plots(?! of))\b|所示|给出|展示|显示了|"
    r"描述了|说明了|表明|列出|可[以见知]|中[,的可所]|[为是和与及的]|分别|即为|表示的?[了是]|[则也])"
)


@dataclass(frozen=True)
class Label:
    series: Series
    number: str  # as printed, in ASCII
    delimited: bool  # a stop, colon, bar or dash follows, or nothing does
    in_sentence: bool  # it reads as the subject of a sentence
    continued: bool

    @property
    def key(self) -> tuple[Series, str]:
        return self.series, self.number


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def caption_label(text: str) -> Label | None:
    """The label with which this text starts, if it could be a figure's caption."""
    found = _CAPTION.match(plain(text[:48]))
    if not found or _CONTENTS_ENTRY.search(text):
        return None
    rest = plain(text[found.end() : found.end() + 48])
    return Label(
        series=_series(found),
        number=_tidy(found["number"]) + (found["panel"] or ""),
        delimited=not rest.strip() or bool(_DELIMITER.match(rest)),
        in_sentence=bool(_SENTENCE.match(rest)) or bool(re.match(r"[a-h]\b|\.?\)", rest)),
        continued=bool(_CONTINUED.match(rest)),
    )


def names_other_float(text: str) -> bool:
    """Whether the text starts as the caption of a table, an algorithm or a listing does."""
    return bool(_OTHER_FLOAT.match(plain(text[:40])))


def is_bare_label(text: str) -> bool:
    found = _CAPTION.match(plain(text[:48]))
    return bool(found and not text[found.end() :].strip(" .:|．：—–"))


def cited(text: str, known: Collection[tuple[Series, str]]) -> set[tuple[Series, str]]:
    """Which of the known figures a paragraph mentions, with lists and ranges spelt out."""
    mentioned = set()
    for found in _MENTION.finditer(plain(text)):
        series = _series(found)
        for number in _numbers(found["numbers"], {n for s, n in known if s == series}):
            mentioned.add((series, number))
    return {key for key in known if (key[0], key[1].rstrip("abcdefgh")) in mentioned}


def _numbers(listed: str, known: set[str]) -> list[str]:
    numbers = []
    listed = re.sub(r"(?<=\d)(?:[a-zA-Z]\b|\s?\([a-z]\))", "", listed)
    for item in re.split(r"\s*(?:and|[,&、和与及])\s*", listed):
        ends = re.fullmatch(r"(.*?)(\d+)\s*(?:to|[至~–—-])\s*\1(\d+)", item)
        if _tidy(item) in known or not ends:  # "2-3" is one figure where figures are so numbered
            numbers.append(_tidy(item))
        else:
            numbers += [f"{ends[1]}{n}" for n in range(int(ends[2]), int(ends[3]) + 1)]
    return numbers


def _series(found: re.Match[str]) -> Series:
    if found["scheme"]:
        return "scheme"
    number = found.groupdict().get("number") or found["numbers"]
    return "supplement" if found["supplement"] and not number[0].isupper() else "figure"


def _tidy(number: str) -> str:
    return re.sub("[–—]", "-", number.replace(" ", "").replace("·", "."))
