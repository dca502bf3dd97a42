"""Mentions that only a node's snippets hold: a full name, a value, or a picture's subject."""

import re
from collections.abc import Iterator

from figtrace.diagram import Evidence, Node
from figtrace.semantics.abbreviations import other_name
from figtrace.semantics.entities import Term
from figtrace.semantics.flow_labels import CLEAR, LIKELY
from figtrace.semantics.mentions import QUANTITY, Role
from figtrace.semantics.panels import panel_tag
from figtrace.semantics.relations import Claim
from figtrace.semantics.word_senses import CERTAIN, KNOWN_MODIFIER, Guess, sense_of
from figtrace.semantics.words import HAN, Span, Wording, key_of

MAX_SUBJECT_WORDS = 8  # a longer opening is a clause, not a name
_HAS_VALUE = re.compile(
    rf"\s*(?:of|is|was|reache[sd]|=|为|达到)\s*(?:about\s|约)?({QUANTITY})(?![A-Za-z\d])"
)


def said_about(term: Term) -> Iterator[Claim]:
    """A term's other name and, for an Indicator, its value. Each claim's tail is a new term."""
    key, found = key_of(term.mention), set[Role]()
    for index, snippet in enumerate(term.node.snippets):
        for place in Wording(snippet.text).find(key):
            value = _HAS_VALUE.match(snippet.text, place.end) if term.type == "Indicator" else None
            options: list[tuple[Role, Span | None, Guess, float]] = [
                ("alias", other_name(snippet.text, place), term.guess, CLEAR),
                ("value", Span(*value.span(1)) if value else None, Guess("value", CERTAIN), LIKELY),
            ]
            for role, span, guess, confidence in options:
                if span and role not in found and span.of(snippet.text) not in term.node.text:
                    found.add(role)
                    other = Term(term.node, _cited(term.node, index, span), role, guess)
                    end = max(place.end, span.end) + (role == "alias")  # the closing bracket
                    both = Span(min(place.start, span.start), end)
                    yield Claim(
                        term, "Equal To", other, confidence, (_cited(term.node, index, both),)
                    )


def subject_of(node: Node) -> Term | None:
    """What an unlabelled picture shows: the name that opens its caption or its panel's."""
    if node.type not in ("Image", "Icon") or node.text.strip() or not node.snippets:
        return None
    text = node.snippets[0].text
    start = tag.end if (tag := panel_tag(text)) else 0
    opening = re.compile(
        r"(?i:(?:an?|the)\s+)?([^.,;:()。，；：（）]*[^\s.,;:()。，；：（）])"
    ).match(text, start)
    if node.snippets[0].origin != "caption" or not opening or not key_of(opening[1]):
        return None
    if len(re.sub(f"[{HAN}]{{2}}", " x ", opening[1]).split()) > MAX_SUBJECT_WORDS:
        return None
    guess = sense_of(opening[1], {}) or Guess("data", KNOWN_MODIFIER)
    return Term(node, _cited(node, 0, Span(*opening.span(1))), "main", guess)


def _cited(node: Node, index: int, span: Span) -> Evidence:
    said = span.of(node.snippets[index].text)
    return Evidence(
        source="snippet", node_id=node.id, snippet=index, span=said, char_offset=span.start
    )
