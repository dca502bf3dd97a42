"""The words that labels are made of, and their division between the splits."""

import random
import re
import unicodedata
from importlib.resources import files
from pathlib import Path

from figtrace.flowcharts.errors import FlowchartError
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.settings.text_files import read_text

# Of the words, for each of validation and test: enough that labels seldom repeat there.
HELD_OUT_SHARE = 0.2
# Longer than any word in a dictionary; more is a sentence, or a file of another kind.
LONGEST_WORD = 64
# Short words keep charts narrow, and those of one or two letters are mostly abbreviations.
ENGLISH_WORD = re.compile(r"[a-z]{3,10}")
# Words that could be taken for answers, or that could make a slur with a random neighbour.
UNFIT = re.compile("^yes$|sex|virgin|slave|terror|murder|suicide|genocide")
# Columns, or a word with its count. One such line is an odd word; most lines, a table.
TABLE_ROW = re.compile(r"[,;，、\t]|\s\d+(\.\d+)?(\s|$)")
# Marks that editors and web pages leave behind, which draw nothing.
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))


def split_vocabulary(settings: FlowchartSettings) -> dict[str, tuple[str, ...]]:
    """The words of each split. No word is in two, in any letter case."""
    words = read_words(settings.vocabulary) if settings.vocabulary else english_words()
    words = sorted({word.casefold(): word for word in sorted(words)}.values())
    # A word for each node and each edge, and one that is in the chart nowhere.
    edges = 0 if set(settings.edge_labels) == {"none"} else settings.edges[1]
    needed = max(settings.nodes[1] + edges + 1, settings.label_words[1])
    if len(words) < 3 * needed:
        raise FlowchartError(
            f"{settings.vocabulary or 'the English word list'}: the vocabulary is too small to "
            f"split: it has {len(words)} different words, and three splits need {3 * needed}"
        )
    random.Random(f"{settings.seed} vocabulary").shuffle(words)
    held = max(needed, int(HELD_OUT_SHARE * len(words)))
    return {
        "train": tuple(words[2 * held :]),
        "validation": tuple(words[held : 2 * held]),
        "test": tuple(words[:held]),
    }


def english_words() -> list[str]:
    def listed(kind: str) -> set[str]:
        text = (files("wonderwords") / "assets" / f"{kind}list.txt").read_text(encoding="utf-8")
        return {line.strip() for line in text.splitlines()}

    words = (listed("noun") | listed("verb") | listed("adjective")) - listed("profanity")
    return [word for word in words if ENGLISH_WORD.fullmatch(word) and not UNFIT.search(word)]


def read_words(path: Path) -> list[str]:
    """The words of a text file, which white space separates."""
    text = unicodedata.normalize("NFC", read_text(path).translate(INVISIBLE))
    lines = {n: line.strip() for n, line in enumerate(text.splitlines(), start=1) if line.strip()}
    rows = [number for number, line in lines.items() if TABLE_ROW.search(line)]
    first_row = rows[0] if len(rows) > len(lines) / 2 else None
    for number, line in lines.items():
        if any(unicodedata.category(character) == "Cc" for character in "".join(line.split())):
            fault = "has a control character; a vocabulary is plain text in UTF-8"
        elif number == first_row:
            fault = "looks like a row of a table; keep only the words, one on each line"
        elif max(map(len, line.split())) > LONGEST_WORD:
            fault = f"has a word of over {LONGEST_WORD} characters; put one word on each line"
        else:
            continue
        raise FlowchartError(f"{path}, line {number}: {line[:40]!r} {fault}")
    return text.split()
