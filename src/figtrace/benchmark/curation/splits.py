"""Dealing whole papers out to train, validation and test."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping

from figtrace.settings.curation import SplitShares

SPLITS = tuple(SplitShares.model_fields)


def deal_papers(
    diagrams: Iterable[tuple[str, Hashable]], dealt: Mapping[str, str], shares: SplitShares
) -> dict[str, str]:
    """Each paper's split, given each diagram's paper and stratum. Those `dealt` before stay.

    A new paper goes to the split that is furthest below its share, in all and in the paper's own
    strata. Papers come in the order of their hashes, which is as good as drawn by lot.
    """
    strata: dict[str, Counter[Hashable]] = defaultdict(Counter)
    for paper, stratum in diagrams:
        strata[paper][stratum] += 1
    splits, wanted = dict(dealt), {name: share for name, share in shares if share}
    held: dict[str, Counter[Hashable]] = defaultdict(Counter)
    seen: Counter[Hashable] = Counter()

    def want(split: str, own: Counter[Hashable]) -> float:
        overall = wanted[split] * seen.total() - held[split].total()
        within = sum(n * (wanted[split] * seen[s] - held[split][s]) for s, n in own.items())
        return overall + within / own.total()

    for paper in sorted(strata, key=lambda paper: (paper not in dealt, paper)):
        seen += strata[paper]
        if paper not in splits:
            splits[paper] = max((want(split, strata[paper]), split) for split in wanted)[1]
        held[splits[paper]] += strata[paper]
    return splits
