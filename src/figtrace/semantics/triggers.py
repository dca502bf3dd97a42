"""Words that name a relation, on an arrow or between two mentions in a sentence."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, get_args

from figtrace.semantics.lexicon import vocabulary
from figtrace.semantics.words import Span, Wording, is_chinese, key_of
from figtrace.settings.semantics import RelationLabel

LONGEST_TRIGGER = 4  # words, or Chinese characters
# Signs, hypothesis numbers and path coefficients, as on the arrows of a causal model.
_INFLUENCE = re.compile(
    r"\(?[-+−–]\)?|H\d+[a-z]?\b.*|(?:[βbr]\s?=\s?)?[-−–]?0?\.\d+\s?\*+.*|β\s?=.*"
)
_NEGATION = re.compile(
    r"(?i:\b(?:not|no|never|cannot|without|neither|nor)\b|n['’]t\b)|[不未无没非]"
)


class Trigger(NamedTuple):
    label: RelationLabel
    backward: bool  # the relation runs from the second thing named to the first
    span: Span


def find_trigger(text: str) -> Trigger | None:
    """The first trigger, at its longest. A negated text has none."""
    if _NEGATION.search(text):
        return None
    wording, table = Wording(text), _forms()
    for first in range(len(wording.words)):
        for after in range(min(first + LONGEST_TRIGGER, len(wording.words)), first, -1):
            if found := table.get("".join(wording.words[first:after])):
                span = Span(wording.spans[first].start, wording.spans[after - 1].end)
                is_passive = re.search("[被受由]", text[: span.start]) is not None
                return Trigger(found[0], found[1] != is_passive, span)
    return None


def trigger_on_arrow(label: str) -> Trigger | None:
    if _INFLUENCE.fullmatch(label.strip()):
        return Trigger("Affect", False, Span(0, len(label)))
    trigger = find_trigger(label)
    # In "control signal" or "output tokens" the word qualifies what the arrow carries.
    return trigger if trigger and not key_of(label[trigger.span.end :]) else None


@cache
def _forms() -> dict[str, tuple[RelationLabel, bool]]:
    return {
        key_of(form): (label, (direction == "backward") != turned)
        for label in get_args(RelationLabel)
        for direction, entries in vocabulary("triggers")[label].items()
        for entry in entries
        for form, turned in _inflected(entry)
    }


def _inflected(entry: str) -> Iterator[tuple[str, bool]]:
    """An entry's forms, and whether each turns the relation round."""
    yield entry, False
    verb, _, particle = entry.partition("_")
    if not is_chinese(entry):
        root = verb.removesuffix("e") + verb[-1] * verb.endswith(("trol", "emit"))
        yield f"{root}ing {particle}", False
        yield (f"{root}ed {particle}", False) if particle else (f"{root}ed by", True)
