"""From a markup to a diagram that keeps every invariant, or to the reasons why it cannot."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from figtrace.benchmark.annotation.markup import Claim, Fault, Mark, Markup, fault_of
from figtrace.benchmark.annotation.structure import induce
from figtrace.diagram import (
    Box,
    Diagram,
    Entity,
    Evidence,
    FigureContext,
    Node,
    Relation,
    Snippet,
    Tree,
    find_violations,
)
from figtrace.settings.semantics import SemanticsSettings

_Entities = dict[tuple[str, str], Entity]  # by mark and mention


class Checked(NamedTuple):
    diagram: Diagram | None  # None with any fault but one in a question
    faults: tuple[Fault, ...]
    parents: dict[str, str | None]  # each mark's module; None for the root


def check(markup: Markup, context: FigureContext, semantics: SemanticsSettings) -> Checked:
    nodes, node_of, faults = induce(markup)
    faults = [*markup.faults, *faults]
    marks = {mark.id: mark for mark in markup.marks if mark.id in node_of}
    mark_of = {node: mark for mark, node in node_of.items()}
    tree = Tree(_with_texts(n, marks.get(mark_of.get(n.id, "")), context, faults) for n in nodes)

    entities: _Entities = {}
    for mark in marks.values():
        faults += _add_entities(mark, tree.nodes[node_of[mark.id]], semantics, entities)
    relations: list[Relation] = []
    at_fault = {fault.region for fault in faults}
    for claim in {claim[:5]: claim for claim in markup.claims}.values():
        if not {claim.head_mark, claim.tail_mark} <= marks.keys() - at_fault:
            continue  # a mark's own fault says enough
        found = _relation(f"r{len(relations) + 1}", claim, entities, tree, semantics)
        if isinstance(found, Relation):
            relations.append(found)
        else:
            about = f"has the relation {claim.label!r} to {marks[claim.tail_mark].name}, {found}"
            faults.append(fault_of(marks[claim.head_mark], "evidence", about))

    parts = tuple(tree.nodes.values()), tuple(entities.values()), tuple(relations)
    for rule, subject, detail in find_violations(Box(0, 0, markup.width, markup.height), *parts):
        drawn = marks.get(mark_of.get(subject, ""))
        faults.append(
            fault_of(drawn, rule, detail) if drawn else Fault(rule, f"{subject} {detail}")
        )
    parents = {mark: mark_of.get(tree.nodes[node].parent or "") for mark, node in node_of.items()}
    if any(fault.rule != "question" for fault in faults):
        return Checked(None, tuple(faults), parents)
    layers = dict(zip(("nodes", "entities", "relations"), parts, strict=True))
    diagram = Diagram(width=round(markup.width), height=round(markup.height), **layers)
    return Checked(diagram, tuple(faults), parents)


def _with_texts(node: Node, mark: Mark | None, context: FigureContext, faults: list[Fault]) -> Node:
    if mark is None:
        return node.model_copy(update={"snippets": context.caption}) if not node.parent else node
    snippets = []
    for text in dict.fromkeys(mark.snippets):
        if snippet := _quoted(text, context):
            snippets.append(snippet)
        else:
            cause = f"has the snippet {text!r}, which is not in the paper's text; copy it exactly"
            faults.append(fault_of(mark, "evidence", cause))
    return node.model_copy(update={"description": mark.description, "snippets": tuple(snippets)})


def _quoted(text: str, context: FigureContext) -> Snippet | None:
    for part in (*context.caption, *context.citations, *context.paragraphs):
        if found := _search(text, part.text):
            return part.model_copy(update={"text": found[0], "offset": part.offset + found.start()})
    return None


def _search(span: str, text: str) -> re.Match[str] | None:
    """Browsers and forms change white space, so any run of it stands for any other."""
    words = span.split()
    if not words or words[0] not in text:
        return None
    return re.search(r"\s+".join(map(re.escape, words)), text)


def find_span(span: str, nodes: Sequence[Node], descriptions: bool = True) -> Evidence | None:
    """Where the span first stands in the nodes' own texts, then snippets, then descriptions."""
    places: list[tuple[Node, str, str, int | None]] = [(n, n.text, "ocr", None) for n in nodes]
    for node in nodes:
        places += [(node, each.text, "snippet", index) for index, each in enumerate(node.snippets)]
    if descriptions:
        places += [(node, node.description, "description", None) for node in nodes]
    for node, text, source, snippet in places:
        if found := _search(span, text):
            where = {"node_id": node.id, "span": found[0], "char_offset": found.start()}
            return Evidence.model_validate({"source": source, "snippet": snippet, **where})
    return None


def _add_entities(
    mark: Mark, node: Node, semantics: SemanticsSettings, entities: _Entities
) -> Iterator[Fault]:
    for text, kind in dict.fromkeys(mark.mentions):
        evidence = find_span(text, [node], descriptions=False)
        if kind not in semantics.entity_types:
            cause = f"gives {text!r} the type {kind!r}; use {', '.join(semantics.entity_types)}"
        elif evidence is None:
            cause = f"has the entity {text!r}, which is in neither its text nor its snippets"
        elif (mark.id, text) in entities:
            cause = f"gives the entity {text!r} two types"
        else:
            fields = {"node": node.id, "mention": evidence.span, "type": kind, "evidence": evidence}
            entities[mark.id, text] = Entity(id=f"e{len(entities) + 1}", **fields)
            continue
        yield fault_of(mark, "evidence", cause)


def _relation(
    name: str, claim: Claim, entities: _Entities, tree: Tree, semantics: SemanticsSettings
) -> Relation | str:
    """Or why there is none."""
    head = entities.get((claim.head_mark, claim.head))
    tail = entities.get((claim.tail_mark, claim.tail))
    if claim.label not in semantics.relation_labels:
        return f"which is none of {', '.join(semantics.relation_labels)}"
    if head is None or tail is None:
        return f"but its {'tail' if head else 'head'} is no entity; give that an entity type"
    ends = [head.node, tail.node, *tree.lineage(head.node), *tree.lineage(tail.node)]
    connectors = [node for node in tree.nodes.values() if node.type == "Connector"]
    joining = [
        node
        for node in connectors
        if any({link.source, link.target} == {head.node, tail.node} for link in node.links)
    ]
    evidence = []
    for span in claim.evidence:
        near = find_span(span, [*joining, *(tree.nodes[node] for node in dict.fromkeys(ends))])
        if not (found := near or find_span(span, connectors)):
            return f"whose evidence {span!r} is on neither end, their modules nor a Connector"
        evidence.append(found)
    return Relation(
        id=name,
        head=head.id,
        label=claim.label,
        tail=tail.id,
        node=tree.lowest_common_ancestor(head.node, tail.node) or "",
        evidence=tuple(dict.fromkeys(evidence or (head.evidence, tail.evidence))),
    )
