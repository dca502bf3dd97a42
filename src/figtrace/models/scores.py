"""Accuracy by category and template, with intervals, beside what guessing would get."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from math import sqrt

from figtrace.diagram import Record
from figtrace.models.examples import Example

OVERALL = "overall"
CATEGORIES = ("geometric", "topological", "semantic", OVERALL)  # the rows of Table 2
Z_95 = 1.96


class Score(Record):
    questions: int
    accuracy: float
    low: float
    high: float
    chance: float


Scores = dict[str, Score]  # by category, by template and overall


class _Sums:
    """Enough for a mean and its error, where one chart's questions are not independent."""

    def __init__(self) -> None:
        self.charts = self.asked = self.right = 0
        self.asked_squared = self.right_squared = self.product = 0
        self.chance = 0.0

    def add_chart(self, answers: list[tuple[bool, int]]) -> None:
        asked, right = len(answers), sum(hit for hit, _ in answers)
        self.charts += 1
        self.asked += asked
        self.right += right
        self.asked_squared += asked * asked
        self.right_squared += right * right
        self.product += asked * right
        self.chance += sum(1 / choices for _, choices in answers)

    def score(self) -> Score:
        mean = self.right / self.asked
        spread = self.right_squared - 2 * mean * self.product + mean**2 * self.asked_squared
        variance = spread * self.charts / max(self.charts - 1, 1) / self.asked**2
        # Wilson's interval, on as many independent questions as would vary this much.
        count = min(mean * (1 - mean) / variance, self.asked) if variance > 1e-12 else self.charts
        pull = Z_95**2 / count
        half = Z_95 * sqrt(mean * (1 - mean) / count + pull / (4 * count))
        low, high = ((mean + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))
        return Score(
            questions=self.asked,
            accuracy=mean,
            low=max(0.0, min(low, mean)),
            high=min(1.0, max(high, mean)),
            chance=self.chance / self.asked,
        )


def score(answered: Iterable[tuple[Example, str | None, float]]) -> Scores:
    """A chart's questions must come together. Memory does not grow with their number."""
    sums: dict[str, _Sums] = defaultdict(_Sums)
    for _, about_chart in groupby(answered, lambda one: one[0].chart["chart_id"]):
        groups = defaultdict(list)
        for example, answer, _ in about_chart:
            for group in (OVERALL, example.category, example.template):
                groups[group].append((answer == example.answer, len(example.choices)))
        for group, answers in groups.items():
            sums[group].add_chart(answers)
    return {group: one.score() for group, one in sums.items()}
