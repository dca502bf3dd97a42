"""Agreement beyond chance, on nominal values. Both are undefined where only one value occurs."""

from collections import Counter
from collections.abc import Iterable, Sequence


def cohens_kappa(pairs: Sequence[Sequence[str]]) -> float | None:
    """From two annotators' values for each item."""
    first, second = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    if len(first | second) < 2:
        return None
    observed = sum(one == other for one, other in pairs) / len(pairs)
    expected = sum(first[value] * second[value] for value in first) / len(pairs) ** 2
    return (observed - expected) / (1 - expected)


def krippendorffs_alpha(units: Iterable[Sequence[str]]) -> float | None:
    """From the values that each item was given, by any number of annotators."""
    counts = [Counter(unit) for unit in units if len(unit) > 1]
    totals = sum(counts, Counter[str]())
    if len(totals) < 2:
        return None
    return 1 - sum(map(_disagreement, counts)) / _disagreement(totals)


def _disagreement(values: Counter[str]) -> float:
    """The ordered pairs of unlike values, over one less than the number of values."""
    return (values.total() ** 2 - sum(n**2 for n in values.values())) / (values.total() - 1)
