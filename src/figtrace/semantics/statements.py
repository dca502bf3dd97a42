"""Relations that the paper states in so many words: "A feeds B", with both in the diagram."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from figtrace.diagram import Evidence, Node, Tree
from figtrace.semantics.entities import Term
from figtrace.semantics.panels import panels_around, tagged_nodes
from figtrace.semantics.relations import Claim
from figtrace.semantics.triggers import Trigger, find_trigger
from figtrace.semantics.words import Span, Wording, key_of

FROM_TEXT = 0.6
# Only such words may stand between a mention and the trigger. Any other may be its real subject.
_FILLER = re.compile(
    r"(?:\s|\b(?:the|an?|its|their|each|is|are|was|were|be|can|will|then|also|which|that|\w+ly)\b"
    r"|\([^()]*\)|[了被受由再可以会将能够主要])*"
)


def stated_between(sentence: str, first: Span, second: Span) -> Trigger | None:
    """The trigger that joins two mentions, where nothing of substance stands beside it."""
    between = sentence[first.end : second.start]
    trigger = find_trigger(between)
    if trigger and all(
        _FILLER.fullmatch(side)
        for side in (between[: trigger.span.start], between[trigger.span.end :])
    ):
        return trigger
    return None


def in_snippets(tree: Tree, mains: Mapping[str, Sequence[Term]]) -> Iterator[Claim]:
    """Statements about two units, or a unit and a module, that are not in different panels."""
    panels = tagged_nodes(tree)
    keys = [(key_of(term.mention), term) for terms in mains.values() for term in terms]
    for node_id in mains:
        node = tree.nodes[node_id]
        for index, snippet in enumerate(node.snippets):
            places = _places(Wording(snippet.text), keys)
            for (first, ours), (second, theirs) in pairwise(sorted(places.items())):
                trigger = stated_between(snippet.text, first, second)
                pair = _nearest_pair(ours, theirs, node, tree)
                if trigger and pair and not _in_different_panels(pair, tree, panels):
                    head, tail = reversed(pair) if trigger.backward else pair
                    said = Evidence(
                        source="snippet",
                        node_id=node.id,
                        snippet=index,
                        span=snippet.text[first.start : second.end],
                        char_offset=first.start,
                    )
                    yield Claim(head, trigger.label, tail, FROM_TEXT, (said,))


def _in_different_panels(pair: tuple[Term, Term], tree: Tree, panels: Mapping[str, str]) -> bool:
    first, second = (panels_around(term.node.id, tree, panels) for term in pair)
    return bool(first and second) and first.isdisjoint(second)


def _places(wording: Wording, keys: Sequence[tuple[str, Term]]) -> dict[Span, list[Term]]:
    """The terms named at each place, leaving out a name within a longer one."""
    places: dict[Span, list[Term]] = {}
    for key, term in keys:
        for span in wording.find(key) if len(key) > 1 else ():
            places.setdefault(span, []).append(term)
    return {
        span: terms
        for span, terms in places.items()
        if not any(other != span and other.covers(span) for other in places)
    }


def _nearest_pair(
    firsts: Sequence[Term], seconds: Sequence[Term], host: Node, tree: Tree
) -> tuple[Term, Term] | None:
    """Of repeated units, the two in the smallest subtree. One of them must be on `host`."""
    pairs = [
        (first, second)
        for first in firsts
        for second in seconds
        if (first.node.id == host.id) != (second.node.id == host.id)
    ]

    def distance(pair: tuple[Term, Term]) -> tuple[int, float]:
        shared = tree.lowest_common_ancestor(pair[0].node.id, pair[1].node.id) or ""
        return -len(tree.lineage(shared)), pair[0].node.box.gap(pair[1].node.box)

    return min(pairs, key=distance, default=None)
