"""The typed mentions in the nodes' own texts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from figtrace.diagram import Diagram, Evidence, Node
from figtrace.semantics.abbreviations import other_name
from figtrace.semantics.entity_types import BY_LOOK, Surroundings
from figtrace.semantics.lexicon import TYPE_OF, Sense
from figtrace.semantics.mentions import Mention, Role, find_mentions, has_count
from figtrace.semantics.themes import theme_of
from figtrace.semantics.word_senses import CERTAIN, ENDING, Guess, is_question, sense_of
from figtrace.semantics.words import Wording, key_of
from figtrace.settings.semantics import EntityType, SemanticsSettings

# Bare numbers are head counts where this many units have one, and some are too large for an index.
COUNTED_UNITS = 3
LARGEST_INDEX = 12


@dataclass(frozen=True, eq=False)
class Term:
    """An entity in the making, with the cues that its relations need."""

    node: Node
    evidence: Evidence
    role: Role
    guess: Guess
    counted: bool = False  # it stands beside a head count

    @property
    def mention(self) -> str:
        return self.evidence.span

    @property
    def type(self) -> EntityType:
        return TYPE_OF[self.guess.sense]

    @property
    def is_decision(self) -> bool:
        compares = re.search(r"\w.*[<>≤≥].*\w", self.mention) is not None
        return self.node.shape == "diamond" or compares or is_question(self.mention)


def mentions_by_node(diagram: Diagram) -> dict[str, list[Mention]]:
    """The mentions of units and titled modules. Loose text counts only where there is no unit."""
    hosts = [node for node in diagram.units if node.text.strip()] or [
        node for node in diagram.nodes if node.type not in ("Branch", "Connector")
    ]
    counted = [node.text for node in hosts if has_count(node.text)]
    numbers = [word for text in counted for word in text.split() if not word.isalpha()]
    digits = ["".join(filter(str.isdecimal, word))[:9] for word in numbers]
    expected = len(counted) >= COUNTED_UNITS and any(int(n or 0) > LARGEST_INDEX for n in digits)
    host_ids = {node.id for node in hosts}
    return {
        node.id: find_mentions(node.text, counts_expected=expected and node.id in host_ids)
        for node in diagram.nodes
        if node.id in host_ids or node.type == "Branch"
    }


def find_terms(diagram: Diagram, settings: SemanticsSettings) -> list[Term]:
    own_terms = _own_terms(settings)
    mentions = mentions_by_node(diagram)
    hosts = [node for node in diagram.nodes if mentions.get(node.id)]
    guesses = {
        (node.id, mention): _best_sense(mention.span.of(node.text), node, own_terms)
        for node in hosts
        for mention in mentions[node.id]
    }
    known = [
        (node, guess)
        for node in hosts
        for mention in mentions[node.id]
        if mention.role == "main" and (guess := guesses[node.id, mention])
    ]
    surroundings = Surroundings(known, diagram.links, theme_of(diagram))
    return [
        term
        for node in hosts
        for term in _typed(node, {m: guesses[node.id, m] for m in mentions[node.id]}, surroundings)
    ]


def _best_sense(mention: str, node: Node, own_terms: Mapping[str, Sense]) -> Guess | None:
    """An unknown abbreviation means what its full name in a snippet means."""
    guess = sense_of(mention, own_terms)
    for snippet in node.snippets if not guess or guess.confidence < ENDING else ():
        for place in Wording(snippet.text).find(key_of(mention)):
            if full_name := other_name(snippet.text, place):
                return sense_of(full_name.of(snippet.text), own_terms) or guess
    return guess


def _own_terms(settings: SemanticsSettings) -> dict[str, Sense]:
    plain_sense = {kind: sense for sense, kind in reversed(list(TYPE_OF.items()))}
    plain_sense["Method"] = "method"
    return {
        key_of(term): plain_sense[kind] for kind, terms in settings.terms.items() for term in terms
    }


def _typed(
    node: Node, guesses: Mapping[Mention, Guess | None], surroundings: Surroundings
) -> Iterator[Term]:
    counted = any(mention.role == "count" for mention in guesses)
    # A name and its alias are one thing, so the better understood of them speaks for both.
    names = [guess for m, guess in guesses.items() if guess and m.role in ("main", "alias")]
    has_alias = any(mention.role == "alias" for mention in guesses)
    shared = max(names, key=lambda guess: guess.confidence, default=None) if has_alias else None
    main: Guess | None = None
    for mention, guess in guesses.items():
        said = mention.span.of(node.text)
        if mention.role in ("count", "value"):
            guess = Guess("value", CERTAIN)
        elif counted:
            guess = _as_counted(guess)
        elif mention.role == "alias":
            guess = main
        elif mention.role == "main":
            guess = shared or guess
        elif guess is None and main:
            guess = Guess("tool" if mention.role == "aside" else main.sense, BY_LOOK)
        guess = surroundings.settle(said, guess, node)
        main = main or (guess if mention.role == "main" else None)
        evidence = Evidence(
            source="ocr", node_id=node.id, span=said, char_offset=mention.span.start
        )
        yield Term(node, evidence, mention.role, guess, counted)


def _as_counted(guess: Guess | None) -> Guess:
    """A head count stands beside things ("patients") or the tally's name ("declined")."""
    is_thing = guess and TYPE_OF[guess.sense] in ("Material", "Dataset")
    if guess and (guess.confidence == CERTAIN or (is_thing and guess.confidence > ENDING)):
        return guess
    return Guess("indicator", BY_LOOK)
