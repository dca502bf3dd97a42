"""Panel tags, such as "(a)" and "Panel B", in a diagram and in the text about it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from figtrace.diagram import Node, Snippet, Tree
from figtrace.semantics.sentences import excerpt
from figtrace.semantics.words import Span

_TAG = re.compile(
    r"\s*(?:[(（]\s?([A-Za-z])\s?[)）]|([A-Ha-h])[)）]|([A-Ha-h])\.(?=\s|$)"
    r"|Panel ([A-Za-z])\b[:.]?)\s*"
)
_LETTERS = r"[A-Za-z](?:\s?(?:,|[-–]|and)\s?[A-Za-z])*"
_IN_CAPTION = re.compile(
    rf"(?<![A-Za-z])[(（]({_LETTERS})[)）]|(?<=\s)([A-Za-z])\)|(?<=[.;] )([A-Ha-h])[,:.]\s"
    r"|\b[Pp]anel ([A-Za-z])\b"
)
_FIGURE = r"(?i:fig(?:ure)?s?\.?|scheme|图)\s*"


class Tag(NamedTuple):
    letter: str
    end: int  # where the title that follows it begins


def panel_tag(text: str) -> Tag | None:
    found = _TAG.match(text)
    return Tag("".join(found.groups("")).lower(), found.end()) if found else None


def tagged_nodes(tree: Tree) -> dict[str, str]:
    """The letter of each panel: a tagged Branch, or the tag itself where no Branch is its own."""
    letters = {}
    for node in tree.nodes.values():
        if letter := _letter(node):
            siblings = tree.children(node.parent or "")
            names_parent = node.type != "Branch" and sum(bool(_letter(s)) for s in siblings) == 1
            is_inner = node.parent is not None and tree.nodes[node.parent].parent is not None
            letters[node.parent if node.parent and names_parent and is_inner else node.id] = letter
    return letters


def panels_around(node_id: str, tree: Tree, panels: Mapping[str, str]) -> set[str]:
    return {panels[above] for above in tree.lineage(node_id) if above in panels}


def _letter(node: Node) -> str | None:
    if node.type == "Branch" and re.fullmatch("[A-Ha-h]", node.text.strip()):
        return node.text.strip().lower()
    is_title = node.type == "Branch" or (node.type != "Connector" and node.shape is None)
    return tag.letter if is_title and (tag := panel_tag(node.text)) else None


def caption_by_panel(caption: Sequence[Snippet]) -> dict[str, list[Snippet]]:
    """What the caption says of each panel."""
    parts: dict[str, list[Snippet]] = {}
    for snippet in caption:
        marks = _marks_in_order(snippet.text, resume=max(parts, default="a"))
        edges = [0, *(edge for mark, _ in marks for edge in mark), len(snippet.text)]
        # In "training (a) and testing (b)." each tag follows what it names.
        tags_follow = bool(marks) and re.match(r"\s*(?:[.,;。，；]|$)", snippet.text[edges[-2] :])
        for number, (mark, letters) in enumerate(marks):
            before, after = edges[2 * number], edges[2 * number + 3]
            if tags_follow:
                lead = re.match(
                    r"(?s).*[.:。：]\s|[\s,;，；、和与]*(?:and\b)?",
                    snippet.text[before : mark.start],
                )
                span = Span(before + (lead.end() if lead else 0), mark.end)
            else:
                span = Span(mark.start, after)
            for letter in letters:
                parts.setdefault(letter, []).append(excerpt(snippet, span))
    return parts


def _marks_in_order(text: str, resume: str) -> list[tuple[Span, str]]:
    """The tags that run on through the alphabet; one out of turn is a cross-reference."""
    marks: list[tuple[Span, str]] = []
    expected = {"a", chr(ord(resume) + (resume != "a"))}
    for found in _IN_CAPTION.finditer(text):
        letters = _spelt_out("".join(found.groups("")))
        if letters and letters[0] in expected:
            marks.append((Span(*found.span()), letters))
            expected = {chr(ord(letters[-1]) + 1)}
    return marks


def _spelt_out(listed: str) -> str:
    listed = re.sub(r"\s|,|and", "", listed.lower())
    return re.sub(
        r"(\w)[-–](\w)",
        lambda ends: "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1))),
        listed,
    )


def cited_panels(sentence: str, caption: Sequence[Snippet]) -> set[str]:
    """The panels of the captioned figure that a sentence cites, as in "Fig. 2b" or "图2(b)"."""
    own = re.match(rf"\s*{_FIGURE}(S?\d+(?:[-.]\d+)*)", caption[0].text) if caption else None
    if own is None:
        return set()
    cited = rf"{_FIGURE}{re.escape(own[1])}(?:\s?[(（]([A-Za-z])[)）]|([A-Za-z])(?![A-Za-z]))"
    return {"".join(letters).lower() for letters in re.findall(cited, sentence)}
