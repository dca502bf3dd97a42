"""Numbers that a diagram or its caption states, as in "How many patients were excluded?"."""

import re
from collections.abc import Iterator

from figtrace.diagram import Evidence, Node
from figtrace.questions.asking.finding import Finding
from figtrace.questions.asking.inquiry import Inquiry
from figtrace.questions.asking.words import HAN, roots_of
from figtrace.questions.graph import NotTold

LEAST_SUPPORT = 0.45
REACH = 24  # characters after a number in a sentence, within which it says what it counts
_ASKS_NUMBER = re.compile(
    r"\bhow (?:many|much|long|large|big|often)\b|\b(?:number|size|count|percentage|proportion) of\b"
    r"|多少|几[个名例次层类种步]|多大|多长",
    re.IGNORECASE,
)
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELT = {word: str(number) for number, word in enumerate(_WORDS, start=2)}
_NUMBER = re.compile(
    rf"(?<![A-Za-z\d.,_-])\d+(?:[,.]\d+| \d{{3}}\b)*%?(?![A-Za-z\d])|\b(?:{'|'.join(_WORDS)})\b"
)
_ORDINAL = re.compile(
    r"(?:fig(?:ure|\.)?|table|step|phase|stage|section|layer|[图表第\[])\s*$", re.I
)


def asks_number(inquiry: Inquiry) -> bool:
    return _ASKS_NUMBER.search(inquiry.question) is not None


def number_stated(inquiry: Inquiry) -> Finding:
    found = [*_in_labels(inquiry), *_in_snippets(inquiry), *_by_counting(inquiry)]
    found = [(score, finding) for score, finding in found if score >= LEAST_SUPPORT]
    if not found:
        raise NotTold("the diagram states no such number")
    top = max(score for score, _ in found)
    best = {finding.text: finding for score, finding in found if score == top}
    if len(best) == 1:
        return best.popitem()[1]
    if re.search(r"total|altogether|overall|总|共", inquiry.question):
        return best[max(best, key=lambda text: int(re.sub(r"\D", "", text)))]
    raise NotTold(f"several numbers fit: {', '.join(best)}")


def _in_labels(inquiry: Inquiry) -> Iterator[tuple[float, Finding]]:
    """A number goes with the words since the last number, or else with those up to the next."""
    scene = inquiry.scene
    for node in (node for node in scene.diagram.nodes if node.text):
        numbers = _numbers(node.text)
        edges = [0, *(edge for number in numbers for edge in number.span()), len(node.text)]
        leads = bool(numbers) and not re.search(rf"[A-Za-z]{{2}}|[{HAN}]", node.text[: edges[1]])
        around = [scene.nodes[end] for end in scene.next_to(node.id, "backward")]
        setting = " ".join(other.text for other in (*around, *scene.above(node.id)))
        for index, number in enumerate(numbers):
            start, end = edges[2 * (index + leads) :][:2]
            words = node.text if len(numbers) == 1 else node.text[start:end]
            said = inquiry.repeated(words)
            share = inquiry.weight(said.values()) / (inquiry.weight(roots_of(words)) or 1)
            rest = inquiry.repeated(f"{node.text} {setting}").keys() - said.keys()
            score = inquiry.weight(said.values()) + share / 2
            score += 0.3 * bool(said) * inquiry.weight(term.text for term in rest)
            for joined in sorted({at for link in node.links for at in (link.source, link.target)}):
                named = inquiry.repeated(scene.nodes[joined].text)
                score += 0.3 * inquiry.weight(named.values())
            yield round(score, 3), _finding(node, number, None, score)


def _in_snippets(inquiry: Inquiry) -> Iterator[tuple[float, Finding]]:
    focus = {term.text for term in inquiry.focus}
    for node in inquiry.scene.diagram.nodes:
        for index, snippet in enumerate(node.snippets):
            for number in _numbers(snippet.text):
                following = re.split(r"[,.;，。；\d]| and ", snippet.text[number.end() :][:REACH])[
                    0
                ]
                if counted := focus & roots_of(following):
                    said = len(inquiry.repeated(snippet.text)) / len(inquiry.terms)
                    score = len(counted) / len(focus) * said * (1 + (snippet.origin == "caption"))
                    yield round(score, 3), _finding(node, number, index, score)


def _by_counting(inquiry: Inquiry) -> Iterator[tuple[float, Finding]]:
    """Units that have the counted thing's name, where the question says no more than that."""
    scene, focus = inquiry.scene, {term.text for term in inquiry.focus}
    scopes = [e for e in inquiry.anchors if e.phrase.node in scene.modules and e.share == 1]
    nodes = scene.within(scopes[0].phrase.node.id, scene.labelled) if scopes else scene.labelled
    alike = [node for node in nodes if focus and focus <= roots_of(node.text)]
    rest = set(inquiry.terms) - {*inquiry.focus} - {t for scope in scopes for t in scope.terms}
    if len(alike) > 1 and len(rest) <= 2 and not any(map(_numbers, (n.text for n in alike))):
        yield 1.0, Finding(str(len(alike)), about=alike, confidence=0.7)


def _numbers(text: str) -> list[re.Match[str]]:
    return [m for m in _NUMBER.finditer(text) if not _ORDINAL.search(text[: m.start()])]


def _finding(node: Node, number: re.Match[str], snippet: int | None, score: float) -> Finding:
    span = Evidence(
        source="ocr" if snippet is None else "snippet",
        node_id=node.id,
        span=number[0],
        char_offset=number.start(),
        snippet=snippet,
    )
    text = _SPELT.get(number[0], number[0])
    return Finding(text, about=[node], spans=[span], confidence=min(0.9, score / 2))
