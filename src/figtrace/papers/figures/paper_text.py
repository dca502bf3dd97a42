"""The paper's extracted text, page by page, and the snippets that point into it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from figtrace.diagram import Snippet
from figtrace.papers.figures.blocks import ENDS_SENTENCE, Block, join_text
from figtrace.papers.figures.lines import UNREAD
from figtrace.papers.figures.records import PageText

SHORTEST_FRAGMENT = 12  # characters between two garbled stretches that are worth citing
_SOUND = re.compile(rf"[^\s{UNREAD}](?:[^{UNREAD}]*[^\s{UNREAD}])?")
_GARBLED = re.compile(rf"{UNREAD}[\s{UNREAD}]*")
_REFERENCES = re.compile(r"[\d. ]*(?:references|bibliography|literature cited|参考文献)\W*", re.I)
_AFTER_REFERENCES = re.compile(r"(?i:appendi|supplement)|附录|[A-D](?:\.\d)? [A-Z][a-z]+[^,.]*$")


class PaperText:
    """A page's text is its paragraphs and then its captions, with a blank line after each."""

    def __init__(self, blocks: dict[int, list[Block]], captions: Sequence[Block]) -> None:
        self._texts = dict.fromkeys(blocks, "")
        self._by_ocr: dict[int, list[tuple[int, int]]] = {number: [] for number in blocks}
        self.paragraphs: list[Snippet] = []
        in_references = False
        for own in blocks.values():
            for paragraph in _paragraphs(own):
                opening = paragraph[0].lines[0].text
                if in_references:
                    in_references = not _AFTER_REFERENCES.match(opening)
                else:
                    in_references = bool(_REFERENCES.fullmatch(opening))
                snippets = self._add(paragraph, "body")
                self.paragraphs += [] if in_references else snippets
        self.captions = {block: self._add([block], "caption") for block in captions}

    def pages(self) -> tuple[PageText, ...]:
        return tuple(
            PageText(page=page, text=text, origin="ocr" if ocr else "pdf", by_ocr=tuple(ocr))
            for (page, text), ocr in zip(self._texts.items(), self._by_ocr.values(), strict=True)
        )

    def _add(self, blocks: list[Block], origin: Literal["caption", "body"]) -> list[Snippet]:
        """Snippets stop short of garbled text, of which only a mark is kept."""
        lines = [line for block in blocks for line in block.lines]
        text = _GARBLED.sub(f"{UNREAD} ", join_text([line.text for line in lines]))
        page, start = blocks[0].page, len(self._texts[blocks[0].page])
        self._texts[page] += text + "\n\n"
        if any(line.origin == "ocr" for line in lines):
            self._by_ocr[page].append((start, start + len(text)))
        return [
            Snippet(text=part[0], origin=origin, page=page, offset=start + part.start())
            for part in _SOUND.finditer(text)
            if len(part[0]) >= min(SHORTEST_FRAGMENT, len(text))
        ]


def without_garbled(text: str) -> str:
    return " ".join(_GARBLED.sub(" ", text).split())


def _paragraphs(blocks: list[Block]) -> Iterator[list[Block]]:
    """A sentence that a column, a formula or a float interrupts is joined up again."""
    paragraph: list[Block] = []
    for block in blocks:
        if block.role not in ("body", "aside"):
            continue
        if paragraph and not _resumes(paragraph[-1], block):
            yield paragraph
            paragraph = []
        paragraph.append(block)
    if paragraph:
        yield paragraph


def _resumes(before: Block, block: Block) -> bool:
    last, opening = before.lines[-1], block.lines[0].text
    if ENDS_SENTENCE.search(last.text) or abs(block.size / before.size - 1) > 0.1:
        return False
    full = len(before.lines) > 1 and before.box.right - last.box.right < 1.5 * last.size
    return opening[:1].islower() or (full and block.role == "body" and len(block.lines) > 1)
