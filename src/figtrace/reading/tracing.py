"""Following each connector through crossings, forks and merges, by the way that bends least."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import exp

import networkx as nx
import numpy as np

from figtrace.reading.ends import end_strength, head_strength
from figtrace.reading.geometry import (
    Route,
    degrees_between,
    heading,
    resampled,
    unit_vector,
    values_at,
)
from figtrace.reading.layers import WORKING_EM as EM
from figtrace.reading.layers import Layer
from figtrace.reading.maps import Maps
from figtrace.reading.marks import Stroke
from figtrace.reading.skeleton import Skeleton, Stretch

# Costs are in right angles: turning by one at a junction costs 1.
SHORT = 8  # pixels: a shorter stretch is part of a junction, and has no direction of its own
SHARED = 4.5 * EM  # two lines that cross at a shallow angle run as one for up to this far
SHARPEST_TURN = 125
MOST_COST = 4.5
REUSE_COST = 0.15  # of ending a second connector where one already ends
ODD_PAIR_COST = 2.5  # of two heads, or two tails, on a line that looks like the arms of a fork
MOST_STEPS = 3000  # of the search from one end; only a mesh or a texture needs more


@dataclass(frozen=True, eq=False)
class _Way:
    stretches: tuple[Stretch, ...]
    cost: float

    @property
    def ends(self) -> tuple[int, int]:
        return self.stretches[0].start, self.stretches[-1].end

    @property
    def route(self) -> Route:
        return resampled(np.vstack([stretch.route for stretch in self.stretches]))


def trace(skeleton: Skeleton, maps: Maps) -> list[Stroke]:
    graph = nx.Graph((stretch.start, stretch.end) for stretch in skeleton.stretches)
    chosen: list[tuple[_Way, dict[int, float]]] = []
    for nodes in nx.connected_components(graph):
        tangle = _Tangle(skeleton, nodes, maps)
        chosen += [(way, tangle.heads) for way in tangle.best_ways()]
    shared_ends = nx.Graph(way.ends for way, _ in chosen)
    networks = {n: i for i, nodes in enumerate(nx.connected_components(shared_ends)) for n in nodes}
    return [_stroke(way, heads, networks[way.ends[0]], maps) for way, heads in chosen]


def _stroke(way: _Way, heads: dict[int, float], network: int, maps: Maps) -> Stroke:
    route, (first, last) = way.route, (heads[end] for end in way.ends)
    seen = float(np.minimum(1, values_at(maps.lines, route) / 0.6).mean())
    return Stroke.between(route, first, last, seen * exp(-way.cost / 8), network)


class _Tangle:
    """Lines that touch one another."""

    def __init__(self, skeleton: Skeleton, nodes: set[int], maps: Maps) -> None:
        self.lines = maps.lines
        self.leaving = {node: skeleton.leaving[node] for node in sorted(nodes)}
        self.ends = {n: out[0].back for n, out in self.leaving.items() if len(out) == 1}
        self.heads = {
            node: head_strength(maps, self._approach(end)) for node, end in self.ends.items()
        }
        self.doubts = {
            n: float(end_strength(maps, self._approach(end)) < 0.15) for n, end in self.ends.items()
        }
        self.sides = self._sides()
        self.pull = {s: _pull(maps, s) for out in self.leaving.values() for s in out}

    def _approach(self, end: Stretch) -> Route:
        """The last of the line that leads to an end, even where a junction lies just before it."""
        before = [s.back for s in self.leaving[end.start] if s is not end]
        if len(end.route) >= SHORT or not before:
            return end.route
        straightest = min(before, key=lambda s: degrees_between(s.arriving, end.setting_out))
        return np.vstack([straightest.route, end.route])

    def _sides(self) -> dict[int, bool]:
        """Connectors join ends of different sides: tails and heads, or a hub and its twigs."""
        sides = {node: strength > 0.5 for node, strength in self.heads.items()}
        if len(sides) > 2 and len(set(sides.values())) == 1:
            ways = {node: heading(self._approach(end)) for node, end in self.ends.items()}
            for hub, own in ways.items():
                twigs = [way for node, way in ways.items() if node != hub]
                usual = unit_vector(np.sum(twigs, axis=0))
                spread = max(degrees_between(usual, way) for way in twigs)
                if spread < 45 and degrees_between(usual, own) > 60 + spread:
                    self.heads[hub] = 0.0  # where many lines leave one point, they look like a head
                    return {node: node != hub for node in sides}
        return sides

    def best_ways(self) -> list[_Way]:
        """The cheapest ways that use every end, and then every stretch."""
        ways = sorted((w for end in self.ends for w in self._ways_from(end)), key=lambda w: w.cost)
        cheapest: dict[int, _Way] = {}
        between: dict[frozenset[int], _Way] = {}
        for way in ways:
            between.setdefault(frozenset(way.ends), way)
            for end in way.ends:
                cheapest.setdefault(end, way)
        savings = nx.Graph()
        for way in between.values():
            alone = sum(cheapest[end].cost + REUSE_COST for end in way.ends)
            savings.add_edge(*way.ends, weight=round(1000 * (alone - way.cost)))
        chosen = [between[frozenset(pair)] for pair in sorted(nx.max_weight_matching(savings))]
        used = {s for way in chosen for stretch in way.stretches for s in (stretch, stretch.back)}
        for way in ways:
            fresh = [stretch for stretch in way.stretches if stretch not in used]
            new_end = way.stretches[0] in fresh or way.stretches[-1] in fresh
            clear = sum((values_at(self.lines, stretch.route) > 0.6).sum() for stretch in fresh)
            if new_end or clear > 1.2 * EM:
                chosen.append(way)
                used.update(s for stretch in fresh for s in (stretch, stretch.back))
        return chosen

    def _ways_from(self, origin: int) -> Iterator[_Way]:
        order = count()
        queue: list[tuple[float, int, tuple[Stretch, ...]]] = [
            (0.0, next(order), (self.ends[origin].back,))
        ]
        settled: set[tuple[Stretch, ...]] = set()
        for _ in range(MOST_STEPS):
            if not queue:
                return
            cost, _, walked = heapq.heappop(queue)
            long = [stretch for stretch in walked if len(stretch.route) >= SHORT]
            if (state := (*long[-2:], walked[-1])) in settled:
                continue
            settled.add(state)
            if walked[-1].end in self.ends:
                yield _Way(
                    walked,
                    cost
                    + self._pairing_cost(walked)
                    + self.doubts[origin]
                    + self.doubts[walked[-1].end],
                )
            for onward in self.leaving[walked[-1].end]:
                if onward not in walked and onward.back not in walked:
                    total = cost + self._turning_cost(walked, long, onward)
                    if total < MOST_COST:
                        heapq.heappush(queue, (total, next(order), (*walked, onward)))

    def _turning_cost(
        self, walked: tuple[Stretch, ...], long: list[Stretch], onward: Stretch
    ) -> float:
        if len(onward.route) < SHORT and onward.end not in self.ends:
            return 0.01
        before = long[-1] if long else walked[0]
        turn = degrees_between(before.arriving, onward.setting_out)
        # A stub's direction is only a hint.
        trust = min(1.0, len(before.route) / SHORT, len(onward.route) / SHORT)
        if turn > SHARPEST_TURN and trust == 1:
            return MOST_COST
        cost = trust * (turn / 90) ** 1.5
        if len(long) > 1 and len(before.route) < SHARED:
            swerve = degrees_between(long[-2].arriving, onward.setting_out)
            cost += trust * (min(swerve, 45) / 90) ** 1.5
        return float(cost)

    def _pairing_cost(self, walked: tuple[Stretch, ...]) -> float:
        start, end = walked[0].start, walked[-1].end
        if self.sides[start] != self.sides[end]:
            if (self.heads[start] > 0.5) == (self.heads[end] > 0.5):
                return 0.0
            sign = 1 if self.heads[end] > 0.5 else -1
            return ODD_PAIR_COST * any(sign * self.pull[stretch] < -0.5 for stretch in walked[1:-1])
        if len(set(self.sides.values())) == 1:
            return 0.0
        forks = any(self._is_fork(stretch.end) for stretch in walked[:-1])
        doubles_back = degrees_between(walked[0].setting_out, walked[-1].arriving) > 150
        return ODD_PAIR_COST if forks or doubles_back else REUSE_COST

    def _is_fork(self, node: int) -> bool:
        """Whether an odd number of lines meets here. At a crossing the number is even."""
        inner = [s for s in self.leaving[node] if len(s.route) < SHORT and s.end not in self.ends]
        return sum(len(self.leaving[n]) for n in {node, *(s.end for s in inner)}) % 2 == 1


def _pull(maps: Maps, stretch: Stretch) -> float:
    """Near 1 where an arrowhead on the stretch points along it, and near -1 where against it."""
    steps = np.gradient(stretch.route, axis=0)
    along = (maps.flow(stretch.route) * steps).sum(axis=1) * maps.along(Layer.HEAD, stretch.route)
    return float(along[np.abs(along).argmax()])
