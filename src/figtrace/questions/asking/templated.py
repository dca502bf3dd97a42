"""FlowchartQA's templates on a scene: the solver's answer, and the links that bear it out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from figtrace.diagram import Node
from figtrace.questions import semantic, topological
from figtrace.questions.asking.finding import Finding, one_line, yes_or_no
from figtrace.questions.asking.labels import SAME_KEY, SPOTTED, likeness
from figtrace.questions.asking.scene import NEARLY_ALL, Scene, Step
from figtrace.questions.graph import Graph, NotTold, Vertex
from figtrace.questions.solver import TEMPLATES
from figtrace.questions.template import BLANK, Template

BY_RULE = {template.rule: template for template in TEMPLATES.values()}


def fillings(question: str) -> Iterator[tuple[Template, list[str]]]:
    """Each way in which the question is a template word for word, with what fills its blanks."""
    question = question.strip()
    for template in TEMPLATES.values():
        first, *rest = template.text.split(BLANK)
        if question.startswith(first):
            for filled in _split(question[len(first) :], rest):
                yield template, filled


def solved(template: Template, scene: Scene, *blanks: Any) -> Finding:
    """`blanks` holds a node for each of the template's node blanks, and a string for the rest."""
    if not scene.units:
        raise NotTold("the diagram has no units")
    if template.rule is topological.has_node:
        return _is_there(scene, *blanks)
    if template.rule in (topological.is_directed, topological.is_undirected) and scene.steps:
        return _is_directed(scene, wanted=template.rule is topological.is_directed)
    named = [blank for blank in blanks if isinstance(blank, Node)]
    positions: list[int | str]
    if template.category == "geometric" and named:
        graph, positions = Graph(map(_placed, named), ()), [0, 1]
    else:
        graph, positions = scene.graph, [_position(scene, blank) for blank in blanks]
    found = template.rule(graph, *positions)
    steps = _walked(template, scene, blanks)
    if template.kind == "label":
        ends = {step.other_end(named[0].id) for step in steps} if named else scene.position
        sources = [unit for unit in scene.units if unit.text == found and unit.id in ends]
        if template.rule is topological.node_of_maximum_degree:
            steps = scene.touching(sources[0].id)
        return Finding(one_line(str(found)), sources, named, steps)
    about = named or ([] if steps and template.kind == "boolean" else scene.units)
    if template.kind == "boolean":
        return yes_or_no(found, about, steps)
    return Finding(str(found), about=about, steps=steps)


def _split(text: str, following: Sequence[str]) -> Iterator[list[str]]:
    """`following` is what comes after each blank. A label may itself hold those words."""
    if not following:
        yield from [] if text else [[]]
        return
    at = text.find(following[0], 1)
    while at > 0:
        for rest in _split(text[at + len(following[0]) :], following[1:]):
            yield [text[:at], *rest]
        at = text.find(following[0], at + 1)


def _placed(node: Node) -> Vertex:
    return Vertex(node.id, node.text, node.box)


def _position(scene: Scene, blank: Node | str) -> int | str:
    if isinstance(blank, str):
        return blank
    if blank.id not in scene.position:
        raise NotTold(f"{blank.text!r} is no node of the graph")
    return scene.position[blank.id]


def _is_there(scene: Scene, label: str) -> Finding:
    """Only what was read by OCR may differ from the label by more than case and punctuation."""
    found = [
        node
        for node in scene.labelled
        if likeness(label, node.text) >= (SPOTTED if node.text_origin == "ocr" else SAME_KEY)
    ]
    return yes_or_no(found, found or scene.units)


def _is_directed(scene: Scene, wanted: bool) -> Finding:
    arrows = sum(step.link.directed for step in scene.steps) / len(scene.steps)
    if 1 - NEARLY_ALL < arrows < NEARLY_ALL:
        raise NotTold("only some edges have arrows")
    return yes_or_no((arrows >= NEARLY_ALL) == wanted, (), scene.steps)


def _walked(template: Template, scene: Scene, blanks: Sequence[Any]) -> list[Step]:
    ids = [blank.id for blank in blanks if isinstance(blank, Node)]
    labelled = [step for step in scene.steps if step.link.label in blanks]
    match template.rule:
        case topological.shortest_path | semantic.is_connected:
            return _route(scene, *ids) or scene.leaving(ids[0])
        case topological.has_path_using:
            return _route(scene, ids[0], ids[2], ids[1])
        case semantic.is_shorter_through:
            return [step for via in ids[2:] for step in _route(scene, ids[0], via, ids[1])]
        case topological.is_predecessor | topological.is_successor | semantic.is_directly_connected:
            return [s for s in scene.touching(ids[0]) if s.other_end(ids[0]) == ids[1]]
        case topological.state_reached | semantic.directly_reaches_if:
            return [step for step in scene.touching(ids[-1]) if step in labelled]
        case semantic.reaches_if:
            first = [step for step in scene.touching(ids[1]) if step in labelled][:1]
            onward = scene.units[scene.graph.follow(scene.position[ids[1]], blanks[-1])]
            return first + _route(scene, onward.id, ids[0])
        case semantic.edge_connects:
            return labelled
        case semantic.count_neighbours:
            return scene.leaving(ids[0])
        case topological.eccentricity:
            return max(scene.routes(ids[0], "either").values(), key=len)
        case topological.has_self_loop:
            return [step for step in scene.steps if step.link.source == step.link.target]
        case topological.has_inverted_edges:
            arrows = {(k.source, k.target) for _, k in scene.steps if k.source != k.target}
            return [s for s in scene.steps if (s.link.target, s.link.source) in arrows]
        case topological.count_nodes | semantic.have_same_shape | semantic.have_same_style:
            return []
    return [] if template.category == "geometric" else scene.steps


def _route(scene: Scene, *stops: str) -> list[Step]:
    way = "either" if scene.graph.directed is False else "forward"
    return [step for a, b in pairwise(stops) for step in scene.routes(a, way).get(b, [])]
