import pytest

from figtrace.flowcharts.generate import generate
from figtrace.models.examples import fingerprint
from figtrace.models.outcome import Job
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.settings.training import TrainingSettings


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """Small charts in several shards."""
    folder = tmp_path_factory.mktemp("flowcharts")
    settings = FlowchartSettings(
        charts=72, shard_charts=20, nodes=(4, 5), edges=(4, 6), label_words=(1, 1)
    )
    generate(folder, settings)
    return folder


@pytest.fixture(scope="session")
def job(data):
    def make(kind, **changes):
        recipe = TrainingSettings().recipe("demo", kind).model_copy(update=changes)
        return Job(kind=kind, recipe=recipe, fingerprint=fingerprint(data))

    return make
