"""A freely worded question, laid against the texts of a diagram."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from figtrace.diagram import Entity, Node
from figtrace.questions.asking.cues import focus_of, has_cue, side_of
from figtrace.questions.asking.labels import mentions_in
from figtrace.questions.asking.scene import Scene, Step
from figtrace.questions.asking.words import Token, is_chinese, key_of, roots_of, terms_of

NAMED = 0.75  # of a text's weight: with this much of it in the question, it is named there
MISREAD = 82  # per cent alike: two long roots are one word
CHINESE_TERM = 0.33  # a word of two characters gives three terms
MOST_SKIPPED = 2  # words of the question between two of one name
PANEL_TAG = re.compile(r"[(（][A-Za-z][)）]|^[A-Za-z][).]$")
_BRACKETED = re.compile(r"[(（]([^()（）]{2,})[)）]")


@dataclass(frozen=True, eq=False)
class Phrase:
    """A text of the diagram that may be named, or be the answer: a label, or a part of one."""

    text: str
    node: Node
    entity: Entity | None = None
    steps: tuple[Step, ...] = ()  # where it labels links
    is_part: bool = False  # a second name in the label, or an item that it lists


@dataclass(frozen=True, eq=False)
class Echo:
    """The terms of the question that repeat a phrase."""

    phrase: Phrase
    terms: frozenset[Token]
    share: float  # of the phrase
    is_verbatim: bool

    @property
    def start(self) -> int:
        return min(term.start for term in self.terms)

    @property
    def end(self) -> int:
        return max(term.end for term in self.terms)


class Inquiry:
    def __init__(self, scene: Scene, question: str) -> None:
        self.scene, self.question = scene, question
        self.terms = terms_of(question)
        self.focus = focus_of(question)
        self.phrases = list(_phrases(scene))
        texts = {phrase.text for phrase in self.phrases if not phrase.is_part}
        self._uses = Counter(root for text in texts for root in roots_of(text))

    @cached_property
    def sought(self) -> str:
        """The words that say what kind of thing is asked for."""
        if not self.focus:
            return ""
        return self.question[self.focus[0].start : max(term.end for term in self.focus)]

    def seeks(self, kind: str) -> bool:
        return has_cue(self.sought, "sought", kind)

    def weight(self, roots: Iterable[str]) -> float:
        """A word that many labels share says less about which is meant."""
        return sum(
            (CHINESE_TERM if is_chinese(root) else 1) / max(self._uses[root], 1) ** 0.5
            for root in set(roots)
        )

    def repeated(self, text: str) -> dict[Token, str]:
        """The question's terms that are in the text, each with its root there."""
        roots = roots_of(text)
        return {
            term: root
            for term in self.terms
            for root in ([term.text] if term.text in roots else sorted(roots))
            if _are_akin(term.text, root)
        }

    @cached_property
    def echoes(self) -> dict[Phrase, Echo]:
        spotted = mentions_in(self.scene, self.question)
        echoes = {}
        for phrase in self.phrases:
            name = _BRACKETED.sub(" ", phrase.text).strip() or phrase.text
            repeated = self._densest(self.repeated(name))
            whole = self.weight(roots_of(name))
            terms, share = set(repeated), self.weight(repeated.values()) / (whole or 1)
            is_verbatim = key_of(name) in key_of(self.question)
            for mention in spotted:
                is_it = phrase.node in mention.nodes and phrase.text in phrase.node.text
                if (is_it and not phrase.is_part) or phrase.text == mention.link_label:
                    inside = {t for t in self.terms if mention.start <= t.start < mention.end}
                    if inside or mention.quoted or not mention.text.isalpha():
                        terms = inside or {Token(mention.text, mention.start, mention.end)}
                        share, is_verbatim = 1.0, True
                        break
            tag = PANEL_TAG.match(phrase.text)
            if tag and (said := _panel_named(self.question, tag[0])):
                terms, share = {Token(said[0], *said.span())}, 1.0
            if terms and not self._renumbers(name, max(term.end for term in terms)):
                echoes[phrase] = Echo(phrase, frozenset(terms), share, is_verbatim)
        return echoes

    @cached_property
    def anchors(self) -> list[Echo]:
        """What the question speaks of, without echoes that are only part of a fuller one."""
        echoes = [e for e in self.echoes.values() if e.share >= NAMED or e.terms - {*self.focus}]
        return [
            echo
            for echo in echoes
            if not any(
                (echo.terms < other.terms and (other.share >= NAMED or echo.share < NAMED))
                or (echo.terms == other.terms and echo.share < NAMED <= other.share)
                for other in echoes
                if not other.phrase.steps or echo.phrase.steps or other.share == 1
            )
        ]

    @cached_property
    def unnamed(self) -> set[Token]:
        """The terms that are no part of a name."""
        named = (echo.terms for echo in self.anchors if echo.share >= NAMED)
        return set(self.terms).difference(*named)

    def is_described(self, echo: Echo) -> bool:
        """As "DNA extraction" is in "Which step extracts DNA?": it is sought, not given."""
        before = self.question[: echo.start]
        return (
            echo.share >= NAMED
            and not echo.is_verbatim
            and not echo.phrase.steps
            and re.search(r"\b(?:what|which)\b(?!.*\b(?:do|does|did)\b)|哪|什么", before, re.I)
            is not None
            and not side_of(self.question, echo.start, echo.end).stated
        )

    def _renumbers(self, name: str, end: int) -> bool:
        """Whether the question goes on to say "Layer 3" where the name is "Layer 2"."""
        ours, theirs = re.match(r" (\d+)\b", self.question[end:]), re.search(r"\d+$", name)
        return bool(ours and theirs and ours[1] != theirs[0])

    def _densest(self, repeated: dict[Token, str]) -> dict[Token, str]:
        """A name is said in one place, so words that are scattered about do not add up to it."""
        runs: list[dict[Token, str]] = []
        for term, root in repeated.items():
            last = max(t.end for t in runs[-1]) if runs else 0
            skipped = self.weight(t.text for t in self.terms if last <= t.start < term.start)
            if (
                not runs
                or skipped > MOST_SKIPPED
                or re.search("[,，;；] ", self.question[last : term.start])
            ):
                runs.append({})
            runs[-1][term] = root
        return max(runs, key=lambda run: self.weight(run.values()), default={})

    def strength(self, echo: Echo) -> float:
        """From 0 to 1: how surely the question speaks of the phrase."""
        said = self.weight(term.text for term in echo.terms)
        return 1.0 if echo.share >= NAMED else min(0.95, 0.6 * echo.share + 0.35 * said)


def _panel_named(question: str, tag: str) -> re.Match[str] | None:
    letter = tag.strip("()（）.")
    return re.search(
        rf"[(（]{letter}[)）]|(?:\bpanel |\bsubfigure |\bpart |子图){letter}(?![a-z])",
        question,
        re.I,
    )


def _are_akin(ours: str, theirs: str) -> bool:
    if ours == theirs:
        return True
    short, long = sorted((ours, theirs), key=len)
    if len(short) < 5 or not (short.isalpha() and long.isalpha()):
        return False
    return long.startswith(short) or (short[0] == long[0] and fuzz.ratio(short, long) >= MISREAD)


def _phrases(scene: Scene) -> Iterator[Phrase]:
    for node in scene.labelled:
        entities = [entity for entity in scene.diagram.entities if entity.node == node.id]
        own = [entity for entity in entities if entity.evidence.source == "ocr"]
        main = own[0] if own else None
        yield Phrase(main.mention if main else node.text, node, main)
        parts = {entity.mention: entity for entity in entities if entity is not main}
        for text in dict.fromkeys([*parts, *_BRACKETED.findall(node.text)]):
            yield Phrase(text, node, parts.get(text), is_part=True)
    for label in dict.fromkeys(step.link.label for step in scene.steps if step.link.label.strip()):
        steps = tuple(step for step in scene.steps if step.link.label == label)
        yield Phrase(label, steps[0].connector, steps=steps)
