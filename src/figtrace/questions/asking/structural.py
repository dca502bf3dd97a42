"""Understanding a question about structure: which rule it asks for, and about what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, groupby, islice, product
from typing import NamedTuple

from figtrace.questions.asking.finding import Finding
from figtrace.questions.asking.gloss import UNKNOWN, Word, glosses, is_common, words_in
from figtrace.questions.asking.grammar import Way, forms
from figtrace.questions.asking.labels import MEANT, Mention, mentions_in, resolve, unquoted
from figtrace.questions.asking.scene import Scene
from figtrace.questions.asking.templated import fillings, solved
from figtrace.questions.graph import NotTold
from figtrace.questions.template import Blank, Template

MOST_BLANKS = 4
MOST_MENTIONS = 9  # the likeliest are kept, since their combinations are tried
MOST_TWINS = 64  # combinations of nodes that share their labels
# A sentence that only defines a term or says how to answer.
_ASIDE = re.compile(
    r"^(?:an?|the) [\w -]{1,30} (?:is|are|means|refers to) [^.?\"“]*\.\s+"
    r"|(?<=[?？])\s*(?:please |请)?(?:answer|reply|respond|give|回答|用)[^?？]*$",
    re.IGNORECASE,
)
_NAMING = re.compile(
    r"\b(?:called|named|label+ed|contain|include|appear|present|exist|shown)|是否有|有没有|包含|存在|出现|图中有"
)


class Query(NamedTuple):
    way: Way
    blanks: tuple[Blank, ...]
    mentions: tuple[Mention, ...]
    template: Template | None = None  # where the question is one word for word

    @property
    def fit(self) -> float:
        """How well the worst of its blanks is filled."""
        return min(map(_fit, self.blanks, self.mentions), default=1.0)


def understand(scene: Scene, question: str, least: float = MEANT) -> Query | None:
    """The best reading, which may name labels that the diagram lacks. None if there is none."""
    exact = [
        Query(
            partial(solved, template),
            template.blanks,
            tuple(_filling(scene, text, least) for text in filled),
            template,
        )
        for template, filled in fillings(question)
    ]
    best = max(exact, key=_preference, default=None)
    if best and all(mention.likeness > MEANT for mention in best.mentions) and best.fit:
        return best
    # "Is there a cycle in the graph?" only looks like "Is <> in the graph?".
    reworded = _reworded(scene, _ASIDE.sub("", question.strip()), least)
    if best and reworded and best.blanks == ("text",):
        return reworded if reworded.fit and not _is_plain(best.mentions[0].text) else best
    return max(filter(None, (best, reworded)), key=lambda query: query.fit, default=None)


def carry_out(scene: Scene, query: Query) -> Finding:
    """Nodes that share a label must agree, but one that bears a claim out is enough."""
    options = list(map(_options, query.blanks, query.mentions))
    findings, failure = [], None
    for arguments in islice(product(*options), MOST_TWINS):
        try:
            findings.append(query.way(scene, *arguments))
        except NotTold as error:
            failure = error
    if not findings:
        raise failure or NotTold("the diagram does not tell")
    linked = [found for found in findings if found.text == "yes" and found.steps]
    if not linked and len({found.text for found in findings}) > 1:
        twins = max(query.mentions, key=lambda mention: len(mention.nodes))
        raise NotTold(f"{len(twins.nodes)} nodes match {twins.text!r}, and their answers differ")
    return replace((linked or findings)[0], confidence=query.fit)


def _filling(scene: Scene, text: str, least: float) -> Mention:
    """The quotation marks may be the label's own."""
    bare, inner = resolve(scene, text, least=least), resolve(scene, unquoted(text), least=least)
    return bare if bare.likeness > inner.likeness else inner


def _is_plain(text: str) -> bool:
    """Whether words that fill "Is <> in the graph?" are a label and nothing more."""
    return not re.match(r"(?:there|the|an?|any|every|each) |.* (?:the|an?) ", text)


def _preference(query: Query) -> tuple[float, int]:
    """Of "Is <> connected to <>?" and "Is <> directly connected to <>?", the one that says more."""
    return query.fit, -sum(len(mention.text) for mention in query.mentions)


def _fit(blank: Blank, mention: Mention) -> float:
    return {"node": mention.node_likeness, "edge": mention.link_likeness, "text": 1.0}[blank]


def _options(blank: Blank, mention: Mention) -> Sequence[object]:
    if blank == "text":
        return [mention.text]
    if not _fit(blank, mention):
        raise NotTold(f"no {blank} is labelled {mention.text!r}")
    return mention.nodes if blank == "node" else [mention.link_label]


def _reworded(scene: Scene, question: str, least: float) -> Query | None:
    """Labels may be ordinary words, so each choice of them is tried, the likeliest first."""
    found = sorted(mentions_in(scene, question), key=_weight, reverse=True)[:MOST_MENTIONS]
    choices = [
        sorted(chosen, key=lambda mention: mention.start)
        for size in range(MOST_BLANKS + 1)
        for chosen in combinations(found, size)
        if not any(a.meets(b) for a, b in combinations(chosen, 2))
        and all(any(map(quote.meets, chosen)) for quote in found if quote.quoted)
    ]
    choices.sort(key=lambda chosen: -sum(map(_weight, chosen)))
    unfilled: list[Query] = []
    for with_unknown in (False, True):
        for chosen in choices:
            words = words_in(question, chosen)
            unknown = list(_unknown_runs(scene, question, words, least))
            if bool(unknown) == with_unknown:
                mentions = sorted([*chosen, *unknown], key=lambda mention: mention.start)
                for query in _queries(question, mentions):
                    if query.fit:
                        return query
                    if not any(run.meets(m) for run in unknown for m in found if _weight(m) > 0):
                        unfilled.append(query)
    return next((query for query in unfilled if _lacks_a_label(query)), None)


def _lacks_a_label(query: Query) -> bool:
    """Rather than having one of the wrong kind, which means that it was misunderstood."""
    pairs = zip(query.blanks, query.mentions, strict=True)
    return all(_fit(b, m) or (not m.likeness and (b == "node" or m.quoted)) for b, m in pairs)


def is_certain(query: Query) -> bool:
    """Unknown words in a blank may be no label at all, but the rest of a free question."""
    unknown = [m for m in query.mentions if not m.likeness and not m.quoted]
    return not unknown or query.template is not None or len(query.mentions) == 1


def _queries(question: str, mentions: Sequence[Mention]) -> Iterator[Query]:
    for gloss in glosses(words_in(question, mentions)):
        for form in forms():
            if len(form.blanks) == len(mentions) and form.matches(gloss):
                placed = sorted(zip(form.places, form.blanks, mentions, strict=True))
                if form.blanks != ("text",) or _is_offered_as_label(question, mentions[0]):
                    yield Query(form.way, tuple(p[1] for p in placed), tuple(p[2] for p in placed))


def _is_offered_as_label(question: str, mention: Mention) -> bool:
    """In "Is the graph pretty?", nobody asks whether a node is labelled "pretty"."""
    return bool(mention.quoted or mention.likeness or _NAMING.search(question))


def _unknown_runs(
    scene: Scene, question: str, words: Sequence[Word], least: float
) -> Iterator[Mention]:
    """Words that are no concepts may be part of a label, or a label that the diagram lacks."""
    kept = [word for word in words if word.concept != "filler"]
    for is_unknown, group in groupby(kept, lambda word: word.concept == UNKNOWN):
        if is_unknown:
            run = list(group)
            yield resolve(scene, question[run[0].start : run[-1].end], run[0].start, least)


def _weight(mention: Mention) -> float:
    """Ordinary words count against being a label, unless they are written just as it is."""
    size = mention.end - mention.start
    if mention.quoted or not is_common(mention.text):
        return size * max(mention.likeness, MEANT)
    return size if mention.likeness == 1 and mention.text != mention.text.lower() else -1
