"""All of `figtrace.toml`: one field for each of its tables."""

from typing import Literal

from pydantic import Field

from figtrace.settings.figures import FigureSettings
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.settings.limits import Limits
from figtrace.settings.marks import MarksSettings
from figtrace.settings.reading import ReadingSettings
from figtrace.settings.section import Section
from figtrace.settings.semantics import SemanticsSettings
from figtrace.settings.workers import WorkerSettings

Profile = Literal["demo", "small", "paper"]


class Settings(Section):
    profile: Profile = Field("demo", description="The size of generated data sets.")
    workers: WorkerSettings = WorkerSettings()
    limits: Limits = Limits()
    figures: FigureSettings = FigureSettings()
    reading: ReadingSettings = ReadingSettings()
    marks: MarksSettings = MarksSettings()
    semantics: SemanticsSettings = SemanticsSettings()
    flowcharts: FlowchartSettings = FlowchartSettings()
