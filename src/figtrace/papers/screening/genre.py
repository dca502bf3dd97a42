"""SciVSG's four genres: guessed from the caption, then settled by the diagram's own structure."""

import re

from figtrace.diagram import Diagram, Genre

# In order of precedence: "architecture of the pipeline" shows a process.
_WORDING: dict[Genre, re.Pattern[str]] = {
    "process": re.compile(
        r"flow|pipeline|process|procedure|\bsteps?\b|stages?|phases?|cycle|流程|过程|步骤|路线",
        re.I,
    ),
    "interaction": re.compile(
        r"interact|pathway|regulat|signall?ing|communicat|relationship|交互|通路|调控|关系|通信",
        re.I,
    ),
    "structural": re.compile(
        r"architect|structur|component|hierarch|taxonom|layer|结构|架构|组成|层次|体系", re.I
    ),
}
_PANELS = re.compile(r"[(（]a[)）].*[(（]b[)）]|\bleft\b.*\bright\b|\btop\b.*\bbottom\b", re.I)
DENSE = 1.4  # links for each linked unit: a chain or a tree has under 1
MODULE_LINKS = 2  # a part with this many links has an organisation of its own


def genre_from_caption(caption: str) -> Genre:
    if _PANELS.search(caption):
        return "composite"
    return next((genre for genre, words in _WORDING.items() if words.search(caption)), "structural")


def genre_from_structure(diagram: Diagram, guess: Genre) -> Genre:
    import networkx as nx

    if len(diagram.units) < 3:
        return guess
    pairs = {(link.source, link.target) for link in diagram.links if link.source != link.target}
    graph = nx.Graph(pairs)
    parts = [graph.subgraph(members) for members in nx.connected_components(graph)]
    organised = sum(part.number_of_edges() >= MODULE_LINKS for part in parts)
    if organised >= 2 and (guess == "composite" or _modules(diagram) >= 2):
        return "composite"
    if len(graph) < len(diagram.units) / 3:
        return "structural" if guess == "interaction" else guess
    mutual = sum((target, source) in pairs for source, target in pairs)
    if graph.number_of_edges() > DENSE * len(graph) or mutual > len(pairs) / 2:
        return "interaction"
    if sum(link.directed for link in diagram.links) < len(diagram.links) / 2:
        return "interaction" if guess == "interaction" else "structural"
    if guess == "structural" and _modules(diagram):
        return guess
    return "interaction" if guess == "interaction" else "process"


def _modules(diagram: Diagram) -> int:
    return sum(node.type == "Branch" and node.parent is not None for node in diagram.nodes)
