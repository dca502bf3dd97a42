"""Table 1: every reader's scores, diagram by diagram and as means."""

from collections.abc import Sequence

from figtrace.diagram import Record
from figtrace.evaluation.facts import Facts
from figtrace.evaluation.gold import GoldSet
from figtrace.evaluation.graph_metrics import METRICS, score_diagram
from figtrace.evaluation.intervals import Estimate, estimate
from figtrace.evaluation.readings import Readings
from figtrace.settings.evaluation import EvaluationSettings
from figtrace.vision.usage import Usage


class ReaderResult(Record):
    reader: str
    version: str
    scores: dict[str, Estimate]  # by metric
    by_diagram: dict[str, dict[str, float]]
    unread: dict[str, str]  # the diagrams that score 0 because nothing was read, with the reason
    usage: Usage


def score_readers(
    gold: GoldSet, readings: Sequence[Readings], settings: EvaluationSettings
) -> list[ReaderResult]:
    """Readings from anywhere can be handed in, such as another tool's."""
    return [_score(gold, each, settings) for each in readings]


def _score(gold: GoldSet, readings: Readings, settings: EvaluationSettings) -> ReaderResult:
    by_diagram, unread = {}, {}
    for case in gold.cases:
        reading = readings.by_case[case.id]
        if graphs := reading.graphs:
            predicted = Facts.of(graphs.diagram, graphs.triples)
        else:
            predicted, unread[case.id] = Facts(), reading.reason or "nothing was read"
        by_diagram[case.id] = score_diagram(case.truth, predicted, settings.min_overlap)
    scores = {
        metric: estimate([[[s[metric]] for s in by_diagram.values() if metric in s]], settings)
        for metric in METRICS
    }
    return ReaderResult(
        reader=readings.reader,
        version=readings.version,
        scores=scores,
        by_diagram=by_diagram,
        unread=unread,
        usage=sum((reading.usage for reading in readings.by_case.values()), Usage()),
    )
