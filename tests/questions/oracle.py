"""The 36 templates answered from their documented meanings, with networkx and brute force.

It shares no code with the templates. It takes a row of the `charts` table, and gives None where the
question has no single answer.
"""

import re

import networkx as nx


class Oracle:
    def __init__(self, chart):
        self.directed = chart["directed"]
        self.graph = nx.MultiDiGraph() if self.directed else nx.MultiGraph()
        names = {node["id"]: node["label"] for node in chart["nodes"]}
        for node in chart["nodes"]:
            left, top, right, bottom = node["box"]
            self.graph.add_node(node["label"], **node, x=(left + right) / 2, y=(top + bottom) / 2)
        for edge in chart["edges"]:
            self.graph.add_edge(names[edge["source"]], names[edge["target"]], label=edge["label"])

    def answer(self, template, arguments):
        (method,) = [method for pattern, method in self._methods() if re.search(pattern, template)]
        try:
            found = method(*arguments)
        except (nx.NetworkXException, ValueError):
            return None
        return {True: "yes", False: "no"}[found] if isinstance(found, bool) else str(found)

    def _methods(self):
        g, steps = self.graph, lambda a, b: nx.shortest_path_length(self.graph, a, b)
        plain = nx.Graph(g)
        return [
            ("above", lambda a, b: self._gap(a, b, "y") < 0),
            ("below", lambda a, b: self._gap(a, b, "y") > 0),
            ("left of", lambda a, b: self._gap(a, b, "x") < 0),
            ("right of", lambda a, b: self._gap(a, b, "x") > 0),
            ("bottommost", lambda: self._extreme(max, "y")),
            ("leftmost", lambda: self._extreme(min, "x")),
            ("rightmost", lambda: self._extreme(max, "x")),
            ("topmost", lambda: self._extreme(min, "y")),
            ("inverted", lambda: any(len(c) == 2 for c in nx.simple_cycles(self._arrows(), 2))),
            ("many edges", g.number_of_edges),
            ("many nodes", g.number_of_nodes),
            ("many steps", steps),
            ("strongly", lambda: nx.number_strongly_connected_components(self._arrows())),
            ("predecessor", lambda a, b: a in self._arrows().pred[b]),
            ("successor", lambda a, b: a in self._arrows().succ[b]),
            ("^Is <> in the graph", g.has_node),
            ("itself", lambda: nx.number_of_selfloops(g) > 0),
            ("using", lambda a, b, c: nx.has_path(g, a, c) and nx.has_path(g, c, b)),
            ("a directed", lambda: self.directed),
            ("an undirected", lambda: not self.directed),
            ("diameter", lambda: nx.diameter(plain)),
            ("eccentricity", lambda a: nx.eccentricity(plain, a)),
            ("degree of nodes", lambda: max(degree for _, degree in g.degree)),
            ("node with the maximum", self._busiest),
            ("radius", lambda: nx.radius(plain)),
            ("state reached", self._leave),
            ("^Can we reach", lambda goal, a, x: nx.has_path(g, self._leave(a, x), goal)),
            ("removing", self._survives),
            ("same shape", lambda: len({shape for _, shape in g.nodes("shape")}) == 1),
            ("same style", lambda: len({style for _, style in g.nodes("style")}) == 1),
            ("directly reach", lambda goal, a, x: self._leave(a, x) == goal),
            ("^Does", self._joins),
            ("neighbors", lambda a: len(g.adj[a])),
            ("^Is <> connected", lambda a, b: nx.has_path(g, a, b)),
            ("^Is <> directly connected", plain.has_edge),
            ("shorter", lambda a, b, c, d: steps(a, c) + steps(c, b) < steps(a, d) + steps(d, b)),
        ]

    def _arrows(self):
        if not self.directed:
            raise ValueError("asked of directed charts only")
        return nx.DiGraph(self.graph)

    def _gap(self, a, b, axis):
        gap = self.graph.nodes[a][axis] - self.graph.nodes[b][axis]
        if abs(gap) <= 1:
            raise ValueError("tied")
        return gap

    def _extreme(self, pick, axis):
        edge = pick(place for _, place in self.graph.nodes(axis))
        (only,) = [name for name, place in self.graph.nodes(axis) if abs(place - edge) <= 1]
        return only

    def _busiest(self):
        most = max(degree for _, degree in self.graph.degree)
        (only,) = [name for name, degree in self.graph.degree if degree == most]
        return only

    def _leave(self, node, label):
        (only,) = {end for _, end, text in self.graph.edges(node, data="label") if text == label}
        return only

    def _labelled(self, label):
        edges = [e[:3] for e in self.graph.edges(keys=True, data="label") if e[3] == label]
        if not edges:
            raise ValueError("no such edge")
        return edges

    def _survives(self, label):
        (edge,) = self._labelled(label)
        rest = self.graph.copy()
        rest.remove_edge(*edge)
        return nx.is_strongly_connected(rest) if self.directed else nx.is_connected(rest)

    def _joins(self, label, a, b):
        return any(sorted(edge[:2]) == sorted((a, b)) for edge in self._labelled(label))
