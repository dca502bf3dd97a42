"""Fonts whose text extracts as other characters than those that it shows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import median

from figtrace.documents.pdf_spans import Span

# Control, private-use and replacement characters stand for nothing, in any font.
UNREADABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff\U000f0000-\U0010ffff]"
)
_IDEOGRAPH = re.compile("[\u3400-\u9fff]")
_WORD = re.compile("[A-Za-z]{3,}")
_WORD_SHAPE = re.compile(r"\W*(?:[A-Z]*[a-z]*|[\d.,]+)(?:[-/'’.+_]?(?:[A-Z]+[a-z]*|\d+))?\W*")

SAMPLE = 200  # spans of a font that decide for all of them
NARROW = 0.75  # ems: an ideograph is a square, so a narrower glyph is something else
UNREADABLE_SHARE = 0.3  # sound fonts have a few such characters, as bullets and ligatures
RARE_SHARE = 0.4  # of ideographs; running Chinese has under 1% outside the common sets
COMMON_LETTERS = frozenset("etaoinsrlc")  # 70% of European prose, and 40% of a cipher at most
CIPHER_SHARE = 0.42
ENOUGH_LETTERS = 80  # fewer could be all acronyms
ENOUGH_UNMAPPED_LETTERS = 8  # a font with no mapping gets less benefit of the doubt

# TeX's text encodings, where they differ from ASCII.
_TEX_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_TEX = dict(enumerate(_TEX_LIGATURES, 0x0B)) | dict(enumerate(_TEX_LIGATURES, 0x1B))
_TEX |= {0x22: "”", 0x5C: "“", 0x7B: "–", 0x7C: "—"}


def mend_or_mark(spans: Iterable[Span]) -> None:
    """Put right the garbled fonts whose fault is known exactly, and mark the spans of the rest."""
    for own in _by_font(spans).values():
        if not _is_garbled(own[:SAMPLE]):
            continue
        mend = _known_fault(own[:SAMPLE])
        for span in own:
            if mend:
                span.text = _IDEOGRAPH.sub(mend, span.text)
            else:
                span.garbled = True


def _by_font(spans: Iterable[Span]) -> dict[str, list[Span]]:
    fonts = defaultdict(list)
    for span in spans:
        fonts[span.font].append(span)
    return fonts


def _is_garbled(spans: Sequence[Span]) -> bool:
    text = " ".join(span.text for span in spans)
    characters = "".join(text.split())
    if len(UNREADABLE.findall(characters)) > UNREADABLE_SHARE * len(characters):
        return True
    ideographs = set(_IDEOGRAPH.findall(characters))
    if ideographs and (_has_narrow_ideographs(spans) or _are_rare(ideographs)):
        return True
    # Without a mapping PDFium gives the glyphs' codes, which are right only if they are ASCII.
    guessed = "".join(span.text for span in spans if span.unmapped)
    if sum(not character.isascii() for character in guessed) > len(characters) / 5:
        return True
    unmapped = len(guessed) > len(characters) / 2
    return _is_cipher(text, ENOUGH_UNMAPPED_LETTERS if unmapped else ENOUGH_LETTERS)


def _has_narrow_ideographs(spans: Sequence[Span]) -> bool:
    widths = [
        span.box.width / span.size / len(text)
        for span in spans
        if len(_IDEOGRAPH.findall(text := span.text.strip())) >= max(2, 0.8 * len(text))
        and not span.invisible
    ]
    return len(widths) > 1 and median(widths) < NARROW


def _are_rare(ideographs: set[str]) -> bool:
    def is_common(character: str) -> bool:
        traditional = character.encode("big5", "ignore")
        return (
            bool(character.encode("gb2312", "ignore"))
            or b"\xa4" <= traditional < b"\xc7"
            or b"\x88" <= character.encode("shift_jis", "ignore") < b"\x99"
        )

    rare = sum(not is_common(character) for character in ideographs)
    return rare > max(1, RARE_SHARE * len(ideographs))


def _is_cipher(text: str, enough: int) -> bool:
    """Whether Latin letters stand for other letters: words have wrong letters or shapes."""
    letters = "".join(set(_WORD.findall(text))).lower()
    if len(letters) < enough or len(set(letters)) < min(enough, 12):  # as in DNA
        return False
    common = sum(letter in COMMON_LETTERS for letter in letters) / len(letters)
    words = [word for word in set(text.split()) if len(word) > 3 and word.isascii()]
    shapely = sum(bool(_WORD_SHAPE.fullmatch(word[:24])) for word in words)
    return common < CIPHER_SHARE or (common < 0.55 and shapely < len(words) / 3)


def _known_fault(spans: Sequence[Span]) -> Callable[[re.Match[str]], str] | None:
    """Two typesetters give a Latin font the mapping of one row of a Chinese font."""
    characters = "".join("".join(span.text for span in spans).split())
    ideographs = _IDEOGRAPH.findall(characters)
    if len(ideographs) < len(characters) / 2 or not _has_narrow_ideographs(spans):
        return None
    if all(character.encode("gbk", "ignore")[:1] == b"\xa0" for character in ideographs):
        mend = _founder_character
    elif len({ord(character) >> 8 for character in ideographs}) == 1:  # pdfTeX with CJK
        mend = _tex_character
    else:
        return None
    mended = " ".join(_IDEOGRAPH.sub(mend, span.text) for span in spans)
    sound = len(UNREADABLE.findall(mended)) < len(mended) / 20
    return mend if sound and not _is_cipher(mended, ENOUGH_LETTERS) else None


def _tex_character(ideograph: re.Match[str]) -> str:
    code = ord(ideograph[0]) & 0xFF
    return _TEX.get(code, chr(code) if 0x20 < code < 0x7F else "\ufffd")


def _founder_character(ideograph: re.Match[str]) -> str:
    code = ideograph[0].encode("gbk", "ignore")
    letter = chr(code[1] & 0x7F) if code[:1] == b"\xa0" else ""
    return letter if letter.isalpha() else "\ufffd"
