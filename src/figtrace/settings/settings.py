"""All of `figtrace.toml`: one field for each of its tables."""

from typing import Literal

from pydantic import Field

from figtrace.settings.annotation import AnnotationSettings
from figtrace.settings.cluster import ClusterSettings
from figtrace.settings.curation import CurationSettings
from figtrace.settings.evaluation import EvaluationSettings
from figtrace.settings.figures import FigureSettings
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.settings.harvest import HarvestSettings
from figtrace.settings.limits import Limits
from figtrace.settings.marks import MarksSettings
from figtrace.settings.mlflow import MlflowSettings
from figtrace.settings.reading import ReadingSettings
from figtrace.settings.release import ReleaseSettings
from figtrace.settings.schedules import ScheduleSettings
from figtrace.settings.section import Section
from figtrace.settings.semantics import SemanticsSettings
from figtrace.settings.training import TrainingSettings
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
    harvest: HarvestSettings = HarvestSettings()
    schedules: ScheduleSettings = ScheduleSettings()
    annotation: AnnotationSettings = AnnotationSettings()
    curation: CurationSettings = CurationSettings()
    release: ReleaseSettings = ReleaseSettings()
    cluster: ClusterSettings = ClusterSettings()
    training: TrainingSettings = TrainingSettings()
    mlflow: MlflowSettings = MlflowSettings()

    def check_reader(self) -> None:
        """Not a validator, because a file may name the reader and an option its model."""
        if self.reader != "local":
            self.vision.require(f"the reader {self.reader}")
