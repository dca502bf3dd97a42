"""Lines joined into paragraphs, captions and labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from figtrace.diagram import Box
from figtrace.documents.pdf_spans import SOFT_HYPHEN
from figtrace.papers.figures.labels import Label, caption_label, names_other_float
from figtrace.papers.figures.lines import CJK, Line
from figtrace.papers.figures.pages import Page
from figtrace.papers.figures.style import LONG_LINE, Style, size_tolerance

# caption: of a figure. table: the caption of any other float. aside: a short line set like the
# body, which may yet be a figure's label. loose: anything else, such as labels and cells.
Role = Literal["caption", "table", "body", "aside", "running head", "loose"]

MIN_PITCH_LIMIT = 1.55  # ems between baselines that never part a paragraph
TYPICAL_WORD = 5  # letters
ENDS_SENTENCE = re.compile(r"[.:?!。．：？！][)”’\"）]?\d{0,2}$")
_CJK = re.compile(f"[{CJK}]")


@dataclass(eq=False)
class Block:
    page: int
    lines: list[Line]
    box: Box  # on the page turned clockwise by `angle`
    label: Label | None = None
    role: Role = "loose"

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def angle(self) -> int:
        return self.lines[0].angle

    @property
    def text(self) -> str:
        return join_text([line.text for line in self.lines])


def join_text(lines: Sequence[str]) -> str:
    """Lines as running text: broken words are made whole, and Chinese gets no spaces."""
    text = ""
    for line in filter(None, lines):
        if text.endswith((SOFT_HYPHEN, "-")) and text[-2:-1].isalpha():
            last_word = text[text.rfind(" ") + 1 : -1].lstrip('([“"')
            broken = line[0].islower() and last_word[1:].islower() and "-" not in last_word
            text = text[:-1] + ("" if broken else "-")
        elif text and not (_CJK.match(text[-1]) or _CJK.match(line[0])):
            text += " "
        text += line
    return text.replace(SOFT_HYPHEN, "-")


def join_blocks(page: Page, style: Style) -> list[Block]:
    """The page's blocks, in the order of drawing."""
    blocks: list[Block] = []
    growing: list[Block] = []
    limit = max(MIN_PITCH_LIMIT, 1.15 * style.pitch) * (1.15 if page.scanned else 1)
    for line in sorted(page.lines, key=lambda line: (line.angle, line.baseline, line.box.left)):
        label = caption_label(line.text)
        growing = [
            block
            for block in growing
            if (last := block.lines[-1]).angle == line.angle
            and line.baseline - last.baseline <= limit * last.size
        ]
        above = [block for block in growing if _lies_under(line, block.lines[-1])]
        block = max(above, key=lambda block: block.lines[-1].box.width, default=None)
        if block and _continues(block, line, label, size_tolerance(page)):
            block.lines.append(line)
            block.box = Box.around([block.box, line.box])
        else:
            if block and line.box.width > block.box.width / 2:
                growing.remove(block)
            blocks.append(Block(page.number, [line], line.box, label))
            growing.append(blocks[-1])
    return sorted(blocks, key=lambda block: block.lines[0].order)


def _lies_under(line: Line, above: Line) -> bool:
    return (
        line.box.left < above.box.right
        and above.box.left < line.box.right
        and line.baseline - above.baseline > 0.7 * above.size
    )


def _continues(block: Block, line: Line, label: Label | None, tolerance: float) -> bool:
    last, em = block.lines[-1], line.size
    if abs(line.size / last.size - 1) > tolerance or line.form != last.form:
        return False
    if len(block.lines) > 1:
        pitch = last.baseline - block.lines[-2].baseline
        if line.baseline - last.baseline > pitch + (0.25 + tolerance) * em:
            return False
    room = max(block.box.right, line.box.right) - last.box.right
    indent = line.box.left - last.box.left
    if label or names_other_float(line.text):
        return _runs_on(block, label, room / em, indent / em)
    first_word = 1 if _CJK.match(line.text) else len(line.text.partition(" ")[0])
    if line.garbled:
        first_word = TYPICAL_WORD
    if max(room, block.box.left - line.box.left - 2 * em) > (2 + 0.6 * min(first_word, 30)) * em:
        return False  # the word would have fitted, so the line was ended on purpose
    centred = abs(line.box.centre[0] - last.box.centre[0]) < 0.3 * em
    indented = 0.7 * em < indent and not centred and len(block.lines) > 1
    return not (indented and ENDS_SENTENCE.search(last.text))


def _runs_on(block: Block, label: Label | None, room: float, indent: float) -> bool:
    """Whether a label starts its line by chance, in the middle of a sentence."""
    last = block.lines[-1]
    if label and block.label and label.number == block.label.number:
        return False  # the same caption in another language
    return (
        room < 2
        and -3 < indent < 0.5
        and last.box.width > LONG_LINE * last.size
        and not ENDS_SENTENCE.search(last.text)
        and not (len(block.lines) == 1 and last.text.startswith(("(", "（")))  # a panel's title
    )
