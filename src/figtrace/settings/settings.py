"""All of `figtrace.toml`: one field for each of its tables."""

from typing import Literal

from pydantic import Field

from figtrace.settings.evaluation import EvaluationSettings
from figtrace.settings.figures import FigureSettings
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.settings.limits import Limits
from figtrace.settings.marks import MarksSettings
from figtrace.settings.reading import ReadingSettings
from figtrace.settings.section import Section
from figtrace.settings.semantics import SemanticsSettings
from figtrace.settings.vision import ReaderKind, VisionSettings
from figtrace.settings.workers import WorkerSettings

Profile = Literal["demo", "small", "paper"]


class Settings(Section):
    profile: Profile = Field("demo", description="The size of generated data sets.")
    reader: ReaderKind = Field("local", description="Who reads diagrams: local, hybrid or vlm.")
    workers: WorkerSettings = WorkerSettings()
    limits: Limits = Limits()
    figures: FigureSettings = FigureSettings()
    reading: ReadingSettings = ReadingSettings()
    marks: MarksSettings = MarksSettings()
    semantics: SemanticsSettings = SemanticsSettings()
    flowcharts: FlowchartSettings = FlowchartSettings()
    vision: VisionSettings = VisionSettings()
    evaluation: EvaluationSettings = EvaluationSettings()

    def check_reader(self) -> None:
        """Not a validator, because a file may name the reader and an option its model."""
        if self.reader != "local":
            self.vision.require(f"the reader {self.reader}")
