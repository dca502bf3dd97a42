"""The paper's two balancing steps, as how many questions to keep of each answer."""

from collections.abc import Mapping
from statistics import median

from figtrace.settings.flowcharts import FlowchartSettings

Counts = Mapping[str, Mapping[str, int]]  # by template, then by answer

# Every answer that is a node's label counts as this one: they are too many to even out.
ANY_LABEL = ""
# A template that can fill less than this share of the usual quota is left out, rather than
# allowed to cut all the others down to its size.
TOO_SCARCE = 0.5


def quotas(found: Counts, charts: int, settings: FlowchartSettings) -> dict[str, dict[str, int]]:
    """For one split. Every template gets the same total, spread evenly over its answers."""
    common = {
        text: _common_answers(counts, settings.rare_answer_share) for text, counts in found.items()
    }
    # With one answer only, a template could be answered without the chart.
    common = {text: got for text, got in common.items() if len(got) > 1 or ANY_LABEL in got}
    if not common:
        return {}
    wanted = _even(round(settings.questions_per_chart * charts / len(common)))

    # Step one: each answer is cut to the rarest that is kept.
    answers = {text: _answers_that_fill(counts, wanted) for text, counts in common.items()}
    supply = {text: len(kept) * common[text][kept[-1]] for text, kept in answers.items()}
    # Step two: each template is cut to the scarcest.
    floor = max(2, TOO_SCARCE * min(wanted, median(supply.values())))
    supply = {text: count for text, count in supply.items() if count >= floor}
    quota = _even(min([wanted, *supply.values()]))
    return {text: _spread(quota, answers[text][:quota]) for text in supply}


def _common_answers(counts: Mapping[str, int], least_share: float) -> dict[str, int]:
    """The commonest first."""
    total = sum(counts.values())
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return {answer: count for answer, count in ordered if count >= least_share * total}


def _answers_that_fill(counts: Mapping[str, int], wanted: int) -> list[str]:
    """The most answers that give `wanted` questions in equal parts, or else come nearest."""
    ordered = list(counts.values())
    sizes = range(min(2, len(ordered)), len(ordered) + 1)
    best = max(sizes, key=lambda size: (min(wanted, size * ordered[size - 1]), size))
    return list(counts)[:best]


def _even(count: int) -> int:
    """So that `yes` and `no` come out exactly level."""
    return max(2, count - count % 2)


def _spread(total: int, answers: list[str]) -> dict[str, int]:
    each, extra = divmod(total, len(answers))
    return {answer: each + (rank < extra) for rank, answer in enumerate(answers)}
