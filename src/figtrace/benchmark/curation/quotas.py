"""How many places each genre and language gets."""

from typing import get_args

from figtrace.benchmark.curation.candidates import Cell
from figtrace.diagram import Genre, Language
from figtrace.settings.curation import Quota

GENRES: tuple[Genre, ...] = get_args(Genre)
LANGUAGES: tuple[Language, ...] = get_args(Language)


def weights_of(quota: Quota) -> dict[Cell, int]:
    counts = quota.model_dump()
    return {(genre, each): counts[each][genre] for genre in GENRES for each in LANGUAGES}


def places_of(quota: Quota, size: int) -> dict[Cell, int]:
    """By Sainte-Laguë's rule, under which no cell loses a place when the size grows."""
    weights = weights_of(quota)
    # Every cell is sure of this much, so only the last few places are dealt one by one.
    sure = max(0, size - len(weights))
    places = {cell: weight * sure // sum(weights.values()) for cell, weight in weights.items()}
    for _ in range(size - sum(places.values())):
        places[max(places, key=lambda cell: weights[cell] / (2 * places[cell] + 1))] += 1
    return places
