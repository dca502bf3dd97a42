"""Picking among offered choices, also where the graph that was read gives no answer."""

import re
from collections.abc import Sequence

from figtrace.questions import geometric, semantic, topological
from figtrace.questions.asking.finding import Finding
from figtrace.questions.asking.labels import CLOSEST, MEANT, likeness, resolve
from figtrace.questions.asking.scene import Scene
from figtrace.questions.asking.structural import Query
from figtrace.questions.asking.words import key_of

MISSED = 0.6
_GROW_WITH_LINKS = (topological.count_edges, topological.maximum_degree, semantic.count_neighbours)
_OUTERMOST = {
    geometric.leftmost: (0, -1),
    geometric.rightmost: (0, 1),
    geometric.topmost: (1, -1),
    geometric.bottommost: (1, 1),
}


def offered(finding: Finding, choices: Sequence[str]) -> str | None:
    """The choice that says what was found, or failing that what came next."""
    for text in (finding.text, *finding.others):
        best = max(choices, key=lambda choice: likeness(text, choice))
        if likeness(text, best) >= MEANT and not (text.isdigit() and key_of(best) != text):
            return best
    return None


def likeliest(scene: Scene, query: Query | None, said: str | None, choices: Sequence[str]) -> str:
    """For when `said`, the answer found if any, is none of the choices."""
    rule = query.template.rule if query and query.template else None
    said = said or _estimate(scene, query)
    if said and said.isdigit() and all(re.fullmatch(r"\d+", choice) for choice in choices):
        # Links are missed more often than invented, which makes most numbers err one way.
        aim = int(said) + (MISSED if rule in _GROW_WITH_LINKS else -MISSED)
        return min(choices, key=lambda choice: abs(int(choice) - aim))

    def merit(choice: str) -> tuple[float, ...]:
        nodes = resolve(scene, choice, least=CLOSEST).nodes
        alike = likeness(said, choice) if said else 0.0
        if not nodes:
            return (alike - 1, 0.0)
        node, fit = nodes[0], 0.0
        if rule in _OUTERMOST:
            axis, sign = _OUTERMOST[rule]
            fit = sign * node.box.centre[axis]
        elif rule is topological.node_of_maximum_degree:
            fit = len(scene.touching(node.id))
        elif query and query.mentions and query.mentions[0].nodes:
            fit = _nearness(scene, query, node.id)
        return (alike if alike > 2 * CLOSEST or rule is None else 0.0, fit)

    return max(choices, key=merit)


def _nearness(scene: Scene, query: Query, node_id: str) -> float:
    """Being joined to the node that is named, best by a link whose label is like the one named."""
    start, label = query.mentions[0].nodes[0].id, query.mentions[-1].text
    return max(
        (
            1
            + (step in scene.leaving(start))
            + (likeness(label, step.link.label) if step.link.label else 0.6)
            for step in scene.touching(start)
            if step.other_end(start) == node_id
        ),
        default=0.0,
    )


def _estimate(scene: Scene, query: Query | None) -> str | None:
    """A missed or reversed link most often breaks a path, so go by the links either way."""
    if query is None or query.template is None:
        return None
    rule, ids = query.template.rule, [m.nodes[0].id for m in query.mentions if m.nodes]

    def steps(start: str) -> dict[str, int]:
        return {end: len(route) for end, route in scene.routes(start, "either").items()}

    if rule is topological.shortest_path and len(ids) == 2:
        return str(steps(ids[0]).get(ids[1], len(scene.units) // 3))
    if rule is topological.eccentricity and ids:
        return str(max(steps(ids[0]).values()))
    if rule in (topological.diameter, topological.radius) and scene.units:
        reach = [steps(unit.id) for unit in scene.units]
        largest = [max(found.values()) for found in reach if len(found) == max(map(len, reach))]
        return str((max if rule is topological.diameter else min)(largest))
    if rule in (topological.is_directed, topological.is_undirected):
        has_arrows = 2 * sum(step.link.directed for step in scene.steps) > len(scene.steps)
        return "yes" if has_arrows == (rule is topological.is_directed) else "no"
    if rule is semantic.is_shorter_through and len(ids) == 4:
        far = len(scene.units)
        first, second = (steps(v).get(ids[0], far) + steps(v).get(ids[1], far) for v in ids[2:])
        return "yes" if first < second else "no"
    if rule is semantic.directly_reaches_if and len(ids) >= 2:
        return "yes" if ids[0] in scene.next_to(ids[1], "forward") else "no"
    if rule is semantic.reaches_if and len(ids) >= 2:
        return "yes" if ids[0] in scene.routes(ids[1]) else "no"
    if rule is semantic.edge_connects and len(ids) >= 2:
        joining = scene.next_to(ids[-2], "either").get(ids[-1], [])
        return "yes" if any(not step.link.label for step in joining) else "no"
    return "no" if query.template.kind == "boolean" else None
