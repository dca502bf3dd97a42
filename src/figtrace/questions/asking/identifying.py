"""SciVSG's Q1 and Q4: the thing that a question describes, by weighing the clues to each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from figtrace.diagram import Evidence
from figtrace.questions.asking.clues import Clue, clues_for
from figtrace.questions.asking.finding import Finding, one_line, span_of
from figtrace.questions.asking.inquiry import NAMED, Inquiry, Phrase
from figtrace.questions.graph import NotTold

LEAST_WORTH = 0.6  # less than this is one weak clue, which would make the answer a guess
MOST_LISTED = 4  # equally good answers
# How readily each kind of text is an answer, beside a unit's label.
LOOSE_TEXT, PART, LONG_TEXT = 0.8, 0.9, 0.6
LONG = 90  # characters: more is prose
_OR = re.compile(r"\W*(?:or(?: the| an?)?|还是)\W*")


def thing_described(inquiry: Inquiry, least: float = LEAST_WORTH) -> Finding:
    clues = _best_clues(inquiry)
    scores = {
        phrase: round(_readiness(inquiry, phrase) * sum(clue.worth for clue in found), 6)
        for phrase, found in clues.items()
    }
    ranked = sorted((p for p in scores if scores[p] > 0), key=lambda phrase: -scores[phrase])
    if not ranked or scores[ranked[0]] < least:
        raise NotTold("nothing in the diagram fits the question")
    top = scores[ranked[0]]
    best = {one_line(p.text): p for p in reversed(ranked) if scores[p] == top}
    if len(best) > MOST_LISTED and least:
        raise NotTold(f"{len(best)} things in the diagram fit the question equally")
    runner_up = next((scores[p] for p in ranked if one_line(p.text) not in best), 0.0)
    phrases = list(best.values())[::-1]
    used = [clue for phrase in phrases for clue in clues[phrase] if clue.worth > 0]
    walked = [step for clue in used for step in clue.steps]
    return Finding(
        ", ".join(one_line(phrase.text) for phrase in phrases),
        sources=[phrase.node for phrase in phrases if not phrase.steps],
        about=[node for clue in used for node in clue.about],
        steps=walked or [step for phrase in phrases for step in phrase.steps],
        spans=[*(s for p in phrases for s in _spans(p)), *(s for c in used for s in c.spans)],
        confidence=min(top / 2, 0.9) * (1 - runner_up / top / 2) / len(best),
        others=[one_line(phrase.text) for phrase in ranked],
    )


def _best_clues(inquiry: Inquiry) -> dict[Phrase, list[Clue]]:
    labels = {p.node.id: p for p in inquiry.phrases if not p.is_part and not p.steps}
    kinds: dict[Phrase, dict[object, Clue]] = defaultdict(dict)
    for clue in clues_for(inquiry):
        phrase = clue.target if isinstance(clue.target, Phrase) else labels.get(clue.target)
        if phrase and (
            clue.kind not in kinds[phrase] or clue.worth > kinds[phrase][clue.kind].worth
        ):
            kinds[phrase][clue.kind] = clue
    return {phrase: list(kinds[phrase].values()) for phrase in inquiry.phrases if phrase in kinds}


def _readiness(inquiry: Inquiry, phrase: Phrase) -> float:
    """What the question names is not its answer, unless it offers alternatives."""
    named = [echo for echo in inquiry.anchors if echo.share >= NAMED]
    alternatives = {
        echo.phrase
        for pair in permutations(named, 2)
        for echo in pair
        if _OR.fullmatch(inquiry.question[pair[0].end : pair[1].start])
    }
    if alternatives:
        return float(phrase in alternatives)
    echo = inquiry.echoes.get(phrase)
    if echo and echo.share >= NAMED and not inquiry.is_described(echo):
        return 0.0
    is_loose = not phrase.steps and phrase.node.id not in inquiry.scene.position
    is_loose &= not (phrase.node.type == "Branch" and inquiry.seeks("module"))
    return (
        (LOOSE_TEXT if is_loose else 1)
        * (PART if phrase.is_part else 1)
        * (LONG_TEXT if len(phrase.text) > LONG else 1)
    )


def _spans(phrase: Phrase) -> Sequence[Evidence]:
    return [phrase.entity.evidence] if phrase.entity else span_of(phrase.node, phrase.text)
