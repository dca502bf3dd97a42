"""What a data set's `flowcharts.json` says of it."""

from typing import Literal

from pydantic import Field

from figtrace.diagram import Record
from figtrace.questions import TEMPLATES
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.store.suites import CheckResult


class AnswerCount(Record):
    template: str
    answer: str  # empty for node labels, which are counted together
    before: int
    after: int


class SplitSummary(Record):
    charts: int
    words: int
    answers: tuple[AnswerCount, ...]

    @property
    def candidates(self) -> int:
        return sum(count.before for count in self.answers)

    @property
    def questions(self) -> int:
        return sum(count.after for count in self.answers)

    @property
    def templates(self) -> list[str]:
        """Those that are asked, in the paper's order."""
        asked = {count.template for count in self.answers if count.after}
        return [text for text in TEMPLATES if text in asked]


class Summary(Record):
    """`splits` and `checks` are empty until the questions are published."""

    format: Literal[1] = 1
    charts_key: str  # equal keys mean equal chart files
    fingerprint: str  # equal fingerprints mean equal charts and questions
    settings: FlowchartSettings
    splits: dict[str, SplitSummary] = Field(default_factory=dict)
    checks: tuple[CheckResult, ...] = ()

    @property
    def charts(self) -> int:
        return sum(split.charts for split in self.splits.values())

    @property
    def questions(self) -> int:
        return sum(split.questions for split in self.splits.values())
