"""Holding a question and its answer to a diagram, by the rules of Table B.2."""

import re
from collections.abc import Callable

from figtrace.benchmark.annotation.checking import find_span
from figtrace.benchmark.annotation.markup import QaPair
from figtrace.diagram import Diagram, Node, Tree
from figtrace.diagram.matching import loosely, normalised

_STEP = re.compile(r"\s*(?:->|[>＞→])\s*")  # between the modules of a path
_PANEL_TAG = re.compile(r"^[(（]\w[)）]\s*")


def why_unverified(pair: QaPair, diagram: Diagram) -> str | None:
    """None where it passes. The rules show that an answer is grounded, not that it is right."""
    if pair.evidence and not find_span(pair.evidence, diagram.nodes):
        return f"its evidence {pair.evidence!r} is in no node's text, snippets or description"
    return _RULES[pair.category](pair, diagram)


def _entity(pair: QaPair, diagram: Diagram) -> str | None:
    named = [e for e in diagram.entities if normalised(e.mention) == normalised(pair.answer)]
    if not named:
        close = [e.mention for e in diagram.entities if loosely(e.mention) == loosely(pair.answer)]
        return "its answer is no entity's mention" + (f"; write {close[0]!r}" if close else "")
    hosts = [node for node in diagram.nodes if node.id in {entity.node for entity in named}]
    if pair.evidence and not find_span(pair.evidence, hosts):
        return "its evidence is not on the entity's node"
    return None


def _relation(pair: QaPair, diagram: Diagram) -> str | None:
    mentions = {entity.id: loosely(entity.mention) for entity in diagram.entities}
    question, evidence = loosely(pair.question), normalised(pair.evidence)
    meant = [
        relation
        for relation in diagram.relations
        if (mentions[relation.head] in question and mentions[relation.tail] in question)
    ] or [r for r in diagram.relations if evidence in {normalised(e.span) for e in r.evidence}]
    if not meant:
        return "it names no two related entities; name both, or give the relation's evidence span"
    if normalised(pair.answer) not in (labels := sorted({relation.label for relation in meant})):
        return f"its answer is not the relation's label, {' or '.join(labels)}"
    return None


def _trace(pair: QaPair, diagram: Diagram) -> str | None:
    tree = Tree(diagram.nodes)
    ending = [path for path in _paths(pair.answer, tree) if not path.whole]
    if not (whole := [path for path in _paths(pair.answer, tree) if path.whole]):
        if ending:
            return f"its answer is not the full path from the root: {ending[0].titles}"
        return "its answer names no module; give titles from the outermost in, as in A > B"
    if pair.evidence and not any(find_span(pair.evidence, _within(p.module, tree)) for p in whole):
        return "its evidence is not in that module"
    return None


def _reasoning(pair: QaPair, diagram: Diagram) -> str | None:
    tree, span = Tree(diagram.nodes), pair.evidence or pair.answer
    if not find_span(span, diagram.nodes):
        return "its answer is in no node's text, snippets or description; give an evidence span"
    if pair.module:
        if not (modules := [path.module for path in _paths(pair.module, tree)]):
            return f"its module {pair.module!r} is none of the diagram's"
    else:
        titled = [node for node in _modules(tree) if _PANEL_TAG.sub("", node.text)]
        asked = loosely(pair.question)
        modules = [node for node in titled if loosely(_PANEL_TAG.sub("", node.text)) in asked]
    if modules and not any(find_span(span, _within(module, tree)) for module in modules):
        return (
            f"{span!r} is not in the module {modules[0].text!r}; name the right one as its module"
        )
    return None


class _Path:
    """A module that the last step of a written path identifies."""

    def __init__(self, module: Node, steps: list[str], tree: Tree) -> None:
        chain = [tree.nodes[node] for node in reversed(tree.lineage(module.id)[:-1])]
        # A module without a title may be left out, or be named by a text inside it.
        titled = [node for node in chain if node.text or node is module]
        self.module = module
        self.titles = " > ".join(node.text or steps[-1] for node in titled)
        self.whole = any(
            len(steps) == len(nodes) and all(map(_identifies, steps, nodes, [tree] * len(nodes)))
            for nodes in (titled, chain)
        )


def _paths(written: str, tree: Tree) -> list[_Path]:
    """A title may itself hold an arrow, so the whole text is also tried as one step."""
    return [
        _Path(module, steps, tree)
        for steps in (_STEP.split(written.strip()), [written])
        for module in _modules(tree)
        if _identifies(steps[-1], module, tree)
    ]


def _identifies(step: str, module: Node, tree: Tree) -> bool:
    texts = [module.text] if module.text else [child.text for child in tree.children(module.id)]
    return bool(step.strip()) and any(normalised(step) in normalised(text) for text in texts)


def _modules(tree: Tree) -> list[Node]:
    return [node for node in tree.nodes.values() if node.type == "Branch" and node.parent]


def _within(module: Node, tree: Tree) -> list[Node]:
    return [node for node in tree.nodes.values() if module.id in tree.lineage(node.id)]


_RULES: dict[str, Callable[[QaPair, Diagram], str | None]] = {
    "Q1": _entity,
    "Q2": _relation,
    "Q3": _trace,
    "Q4": _reasoning,
}
