"""The paper's two balancing steps, as how many questions to keep of each answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from statistics import median

Counts = Mapping[str, Mapping[str, int]]  # by template, then by answer

# Every answer that is a node's label counts as this one: they are too many to even out.
ANY_LABEL = ""
# Of the commonest answer's count. Thirty equally likely answers have 3% each, and none is rare.
NEVER_RARE = 0.75
# A template that can fill less than this share of the usual quota is left out, rather than
# allowed to cut all the others down to its size.
TOO_SCARCE = 0.5


def common_answers(splits: Iterable[Counts], least_share: float) -> dict[str, set[str]]:
    """For each template, the answers that are not rare in the data set as a whole."""
    pooled: dict[str, Counter[str]] = defaultdict(Counter)
    for found in splits:
        for text, counts in found.items():
            pooled[text].update(counts)
    common = {}
    for text, counts in pooled.items():
        least = min(least_share * counts.total(), NEVER_RARE * max(counts.values()))
        common[text] = {answer for answer, count in counts.items() if count >= least}
    return common


def quotas(
    found: Counts, allowed: Mapping[str, Set[str]], questions: float
) -> dict[str, dict[str, int]]:
    """For one split. Every template gets the same total, spread evenly over its answers."""
    common = {
        text: {a: counts[a] for a in sorted(allowed[text] & counts.keys())}
        for text, counts in found.items()
    }
    # With one answer only, a template could be answered without the chart.
    common = {text: got for text, got in common.items() if len(got) > 1 or ANY_LABEL in got}
    if not common:
        return {}
    wanted = _even(int(questions / len(common)) + 1)

    # Step one: each answer is cut to the rarest that is kept.
    answers = {text: _answers_that_fill(counts, wanted) for text, counts in common.items()}
    supply = {text: len(kept) * common[text][kept[-1]] for text, kept in answers.items()}
    # Step two: each template is cut to the scarcest.
    floor = max(2, TOO_SCARCE * min(wanted, median(supply.values())))
    supply = {text: count for text, count in supply.items() if count >= floor}
    quota = _even(min([wanted, *supply.values()]))
    return {text: _spread(quota, answers[text][:quota]) for text in supply}


def _answers_that_fill(counts: Mapping[str, int], wanted: int) -> list[str]:
    """The most answers that give `wanted` questions in equal parts, or else come nearest."""
    ordered = sorted(counts, key=lambda answer: -counts[answer])
    sizes = range(min(2, len(ordered)), len(ordered) + 1)
    best = max(sizes, key=lambda size: (min(wanted, size * counts[ordered[size - 1]]), size))
    return ordered[:best]


def _even(count: int) -> int:
    """So that `yes` and `no` come out exactly level."""
    return max(2, count - count % 2)


def _spread(total: int, answers: list[str]) -> dict[str, int]:
    each, extra = divmod(total, len(answers))
    return {answer: each + (rank < extra) for rank, answer in enumerate(answers)}
