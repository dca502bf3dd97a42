"""Finding a diagram's labels in a question: quoted or bare, and perhaps misread."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from figtrace.diagram import Node
from figtrace.questions.asking.scene import Scene
from figtrace.questions.asking.words import key_of, roots_of, tokens_of

# Likeness runs from 0 to 1. A label must be this like bare words to be spotted among them ...
SPOTTED = 0.84
# ... and this like words that are known to stand for some label, being quoted or in a blank.
MEANT = 0.78
# With choices, something must be chosen, so the likest label is taken down to here.
CLOSEST = 0.35
SAME_KEY, SAME_LOOK = 0.99, 0.96  # but for case and punctuation; look-alikes and synonyms
SHORTEST_MISREAD = 4  # characters: shorter words that differ in one are different words
_LOOK_ALIKES = str.maketrans("1i|0", "lllo")
_OUTCOMES = ({"yes", "y", "true", "是", "成立"}, {"no", "n", "false", "否", "不成立"})
_QUOTED = re.compile(
    r'""(.+?)""(?!")|"(.+?)"|“(.+?)”|「(.+?)」|『(.+?)』|《(.+?)》|`(.+?)`'
    r"|(?<![A-Za-z\d])['‘](.+?)['’](?![A-Za-z\d])",
    re.DOTALL,
)


@dataclass(frozen=True)
class Mention:
    """A stretch of a question, with the nodes and the link label that it may stand for."""

    text: str
    start: int
    end: int
    nodes: tuple[Node, ...] = ()
    node_likeness: float = 0.0
    link_label: str = ""
    link_likeness: float = 0.0
    quoted: bool = False

    @property
    def likeness(self) -> float:
        return max(self.node_likeness, self.link_likeness)

    def meets(self, other: "Mention") -> bool:
        return max(self.start, other.start) < min(self.end, other.end)


def likeness(said: str, label: str) -> float:
    if said.split() == label.split():
        return 1.0
    ours, theirs = key_of(said), key_of(label)
    if ours == theirs:
        return SAME_KEY
    if _look(ours) == _look(theirs) or any({ours, theirs} <= same for same in _OUTCOMES):
        return SAME_LOOK
    score = fuzz.ratio(_look(ours), _look(theirs)) / 100 * SAME_LOOK
    is_other = min(len(ours), len(theirs)) < SHORTEST_MISREAD or _numbers_differ(said, label)
    return score / 2 if is_other else score


def resolve(scene: Scene, text: str, start: int = 0, least: float = MEANT) -> Mention:
    """What words that are known to be a label stand for. They may be only a part of it."""
    labels = {node.text for node in scene.labelled}
    best, score = _likest(text, labels, least)
    link_labels, link_score = _likest(text, {s.link.label for s in scene.steps} - {""}, least)
    if least < SPOTTED and max(score, link_score) < MEANT and (longer := _holding(text, labels)):
        best, score = longer, MEANT
    nodes = [node for node in scene.labelled if node.text in best]
    units = [node for node in nodes if node.id in scene.position or node.type == "Branch"]
    link_label = min(link_labels, default="")
    end = start + len(text)
    return Mention(text, start, end, tuple(units or nodes), score, link_label, link_score)


def mentions_in(scene: Scene, question: str) -> list[Mention]:
    """Every stretch that may be a label. They may overlap, and may be ordinary words."""
    bare = [resolve(scene, question[a:b], a, SPOTTED) for a, b in _spotted(scene, question)]
    quoted = [
        replace(resolve(scene, m[m.lastindex or 0]), start=m.start(), end=m.end(), quoted=True)
        for m in _QUOTED.finditer(question)
    ]
    # A label may hold quotation marks of its own.
    whole = [
        m
        for m in bare
        if m.likeness
        and any(m.meets(q) and not q.start <= m.start < m.end <= q.end for q in quoted)
    ]
    free = [m for m in bare if m.likeness and not any(map(m.meets, quoted))]
    return sorted([*quoted, *whole, *free], key=lambda mention: mention.start)


def unquoted(text: str) -> str:
    match = _QUOTED.fullmatch(text)
    return match[match.lastindex or 0] if match else text


def _spotted(scene: Scene, question: str) -> Iterator[tuple[int, int]]:
    """For each label, the runs of words most like it."""
    labels = [node.text for node in scene.labelled] + [step.link.label for step in scene.steps]
    keys = {key_of(label) for label in labels} - {""}
    looks = set(map(_look, keys.union(*(same for same in _OUTCOMES if same & keys))))
    longest, tokens = max(map(len, looks), default=0), tokens_of(question)
    runs: dict[tuple[int, int], str] = {}
    for index, first in enumerate(tokens):
        key = ""
        for last in tokens[index:]:
            if len(key := key + last.text) * SPOTTED > longest + 1:
                break
            runs[first.start, last.end] = _look(key)
    found: set[tuple[int, int]] = set()
    for look in looks:
        taken: list[tuple[int, int]] = []
        near = process.extract(
            look, runs, scorer=fuzz.ratio, score_cutoff=SPOTTED * 100, limit=None
        )
        for _, _, (start, end) in near:
            if not any(max(start, a) < min(end, b) for a, b in taken):
                taken.append((start, end))
        found.update(taken)
    yield from sorted(found)


def _likest(text: str, labels: Iterable[str], least: float) -> tuple[set[str], float]:
    scores = {label: likeness(text, label) for label in labels}
    best = max(scores.values(), default=0.0)
    if best < least:
        return set(), 0.0
    return {label for label, score in scores.items() if score == best}, best


def _holding(text: str, labels: Iterable[str]) -> set[str]:
    """The labels that have all the text's words in them."""
    roots = roots_of(text)
    return {label for label in labels if roots and roots <= roots_of(label)}


def _look(key: str) -> str:
    return key.translate(_LOOK_ALIKES).replace("rn", "m")


def _numbers_differ(first: str, second: str) -> bool:
    """As in "Step 1" and "Step 2", or "Model A" and "Model B", which are no misreadings."""
    ours, theirs = (re.findall(r"\d+|\b(?:[A-Z]|[IVX]+)$|[<>≤≥]", text) for text in (first, second))
    return bool(ours and theirs) and ours != theirs
