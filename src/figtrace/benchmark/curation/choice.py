"""Giving every candidate its verdict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from figtrace.benchmark.curation.candidates import Candidate, Cell
from figtrace.benchmark.curation.duplicates import Originals
from figtrace.settings.curation import LeastQuality

KEPT = "kept"
# Every other verdict, in the order in which a candidate meets them.
REJECTIONS = {
    "unreadable": "Could not be read",
    "resolution": "Too coarse for its text and connectors",
    "boundaries": "Unclear module boundaries",
    "order": "Ambiguous reading order",
    "context": "Too little context in the paper",
    "duplicate": "Near-duplicate of a kept diagram",
    "quota": "No place left for its genre and language",
}


class Verdict(NamedTuple):
    candidate: Candidate
    verdict: str
    reason: str
    duplicate_of: str | None = None


def choose(
    candidates: Sequence[Candidate],
    earlier: Sequence[str],
    places: Mapping[Cell, int],
    least: LeastQuality,
    fill: bool,
    originals: Originals,
) -> list[Verdict]:
    """Those that were kept `earlier` go first, so that no newcomer takes their places."""
    choice, seniority = _Choice(places, originals), {name: n for n, name in enumerate(earlier)}
    unfit = [verdict for each in candidates if (verdict := _unfit(each, least))]
    left_out = {verdict.candidate.figure_id for verdict in unfit}
    fit = [each for each in candidates if each.figure_id not in left_out]
    old = sorted((c for c in fit if c.figure_id in seniority), key=lambda c: seniority[c.figure_id])
    new = sorted((c for c in fit if c.figure_id not in seniority), key=lambda c: -c.standing.score)
    waiting = []
    for group in (old, new):
        over = choice.offer(group, within_quota=True)
        waiting += choice.offer(_in_turn(over, places), within_quota=False) if fill else over
    return [*choice.verdicts, *map(choice.turn_away, waiting), *unfit]


def _unfit(candidate: Candidate, least: LeastQuality) -> Verdict | None:
    if candidate.unreadable:
        return Verdict(candidate, "unreadable", candidate.unreadable)
    for criterion, floor in least:
        if (score := getattr(candidate.standing.quality, criterion)) < floor:
            return Verdict(candidate, criterion, f"{criterion} {score:g} is under {floor:g}")
    return None


def _in_turn(candidates: Sequence[Candidate], places: Mapping[Cell, int]) -> list[Candidate]:
    """Spare places go round the cells, so that filling tilts the balance as little as it can."""
    seen: Counter[Cell] = Counter()
    turns = {}
    for each in candidates:
        seen[cell := each.standing.cell] += 1
        turns[each.figure_id] = seen[cell] / (places.get(cell, 0) + 1)
    return sorted(candidates, key=lambda each: turns[each.figure_id])


class _Choice:
    """`places` lists only the cells that the quota wants."""

    def __init__(self, places: Mapping[Cell, int], originals: Originals) -> None:
        self.verdicts: list[Verdict] = []
        self._places, self._originals = places, originals
        self._taken: Counter[Cell] = Counter()

    def offer(self, candidates: Sequence[Candidate], within_quota: bool) -> list[Candidate]:
        """Gives back those for which there was no place."""
        over, size = [], sum(self._places.values())
        for each in candidates:
            cell = each.standing.cell
            full = cell not in self._places or self._taken.total() >= size
            if full or (within_quota and self._taken[cell] >= self._places[cell]):
                over.append(each)
            else:
                self.verdicts.append(self._duplicate(each) or self._keep(each, within_quota))
        return over

    def turn_away(self, candidate: Candidate) -> Verdict:
        # One that an earlier curation found to be a duplicate is still called so.
        if candidate.picture in self._originals.hashes and (found := self._duplicate(candidate)):
            return found
        genre, language = cell = candidate.standing.cell
        taken = f"{self._taken[cell]:,} kept"
        return Verdict(candidate, "quota", f"no place is left for {genre}, {language}: {taken}")

    def _keep(self, candidate: Candidate, within_quota: bool) -> Verdict:
        self._originals.add(candidate)
        self._taken[candidate.standing.cell] += 1
        place = "in its quota" if within_quota else "that another genre or language left"
        return Verdict(candidate, KEPT, f"meets the four criteria, and has a place {place}")

    def _duplicate(self, candidate: Candidate) -> Verdict | None:
        if original := self._originals.repeated_by(candidate):
            name = original.figure_id
            return Verdict(candidate, "duplicate", f"looks and reads like {name}", name)
        return None
