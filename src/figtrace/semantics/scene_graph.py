"""Entities and relations on top of the layout hierarchy."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from figtrace.diagram import Diagram, Entity, Relation, Tree
from figtrace.semantics.entities import Term, find_terms
from figtrace.semantics.relations import Claim, along_connectors, within_modules, within_node
from figtrace.semantics.snippet_mentions import said_about, subject_of
from figtrace.semantics.statements import in_snippets
from figtrace.semantics.themes import theme_of
from figtrace.semantics.words import canonical_id
from figtrace.settings.semantics import SemanticsSettings


def build_scene_graph(diagram: Diagram, settings: SemanticsSettings) -> Diagram:
    """The same nodes, with the entities and relations that their evidence supports."""
    tree = Tree(diagram.nodes)
    terms = [*find_terms(diagram, settings), *filter(None, map(subject_of, diagram.nodes))]
    by_node: dict[str, list[Term]] = defaultdict(list)
    mains: dict[str, list[Term]] = {}
    for term in terms:
        by_node[term.node.id].append(term)
        if term.role == "main":
            mains.setdefault(term.node.id, []).append(term)

    drawn = [
        *along_connectors(tree, mains, theme_of(diagram)),
        *(claim for together in by_node.values() for claim in within_node(together)),
        *within_modules(tree, mains),
    ]
    extras = [claim for term in terms if term.role == "main" for claim in said_about(term)]
    for claim in extras:
        by_node[claim.tail.node.id].append(claim.tail)
    claims = [*_reconciled(drawn, in_snippets(tree, mains)), *extras]

    entities = _entities([term for node in diagram.nodes for term in by_node[node.id]], settings)
    return Diagram(
        width=diagram.width,
        height=diagram.height,
        nodes=diagram.nodes,
        entities=tuple(entities.values()),
        relations=_relations(claims, entities, tree, settings),
    )


def _reconciled(drawn: Iterable[Claim], stated: Iterable[Claim]) -> list[Claim]:
    """One claim for each head and tail. The text confirms the picture, or corrects a weak guess."""
    claims: dict[tuple[Term, Term], Claim] = {}
    for claim in drawn:
        # A step may follow its twin, but a thing does not produce or belong to itself.
        twins = canonical_id(claim.head.mention) == canonical_id(claim.tail.mention)
        if not twins or (claim.label == "Precede" and claim.head.type == "Method"):
            claims.setdefault((claim.head, claim.tail), claim)
    # A sentence on both its units' nodes is still one witness.
    for claim in {(c.head, c.tail): c for c in reversed(list(stated))}.values():
        pair = (claim.head, claim.tail)
        earlier = claims.get(pair)
        if earlier is None:
            claims[pair] = claim
        elif earlier.label == claim.label or earlier.confidence < claim.confidence:
            doubt = (1 - earlier.confidence) if earlier.label == claim.label else 1.0
            claims[pair] = claim._replace(
                confidence=1 - doubt * (1 - claim.confidence),
                evidence=claim.evidence + earlier.evidence,
            )
    return list(claims.values())


def _entities(terms: Sequence[Term], settings: SemanticsSettings) -> dict[Term, Entity]:
    entities: dict[Term, Entity] = {}
    for term in terms:
        kind = settings.rename_types.get(term.type, term.type)
        confidence = round(term.guess.confidence * term.node.confidence, 2)
        if kind and confidence >= settings.min_confidence:
            entities[term] = Entity(
                id=f"e{len(entities) + 1}",
                node=term.node.id,
                mention=term.mention,
                type=kind,
                evidence=term.evidence,
                canonical=canonical_id(term.mention),
                confidence=confidence,
            )
    return entities


def _relations(
    claims: Iterable[Claim],
    entities: Mapping[Term, Entity],
    tree: Tree,
    settings: SemanticsSettings,
) -> tuple[Relation, ...]:
    relations: list[Relation] = []
    for claim in claims:
        head, tail = entities.get(claim.head), entities.get(claim.tail)
        label = settings.rename_labels.get(claim.label, claim.label)
        confidence = round(claim.confidence, 2)
        if head and tail and label and confidence >= settings.min_confidence:
            relations.append(
                Relation(
                    id=f"r{len(relations) + 1}",
                    head=head.id,
                    label=label,
                    tail=tail.id,
                    node=tree.lowest_common_ancestor(head.node, tail.node) or "",
                    confidence=confidence,
                    evidence=tuple(dict.fromkeys(claim.evidence)),
                )
            )
    return tuple(relations)
