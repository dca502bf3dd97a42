"""What the entry files in `mlflow/` call: a dataframe of questions in, one of answers out."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import pandas as pd

from figtrace.models.examples import Example
from figtrace.models.frames import examples_of
from figtrace.settings.workers import WorkerSettings

Answered = Iterable[tuple[Example, str | None, float]]
Predict = Callable[[pd.DataFrame], pd.DataFrame]


def predict_by_reading(frame: pd.DataFrame) -> pd.DataFrame:
    from figtrace.models.reader import answer_by_reading

    examples = examples_of(frame, "reader")
    return _answers(frame, examples, lambda grouped: answer_by_reading(grouped, WorkerSettings()))


def baseline_predictor(folder: Path) -> Predict:
    import torch

    from figtrace.models.baselines.baseline import load_baseline

    baseline = load_baseline(folder)
    baseline.network.to("cuda" if torch.cuda.is_available() else "cpu")

    def predict(frame: pd.DataFrame) -> pd.DataFrame:
        examples = examples_of(frame, baseline.kind)
        if baseline.kind == "graph":
            _read_missing_graphs(examples)
        return _answers(frame, examples, baseline.answer)

    return predict


def _read_missing_graphs(examples: Sequence[Example]) -> None:
    charts = list({id(e.chart): e.chart for e in examples if "nodes" not in e.chart}.values())
    if charts:
        from figtrace.models.reader import graph_of, read_pictures

        for chart, diagram in zip(charts, read_pictures(charts, WorkerSettings()), strict=True):
            chart.update(graph_of(diagram))


def _answers(
    frame: pd.DataFrame, examples: Sequence[Example], answer: Callable[[list[Example]], Answered]
) -> pd.DataFrame:
    """Rows about one chart are answered together, and given back in the frame's order."""
    grouped = sorted(examples, key=lambda example: example.chart["chart_id"])
    found = {id(example): (text, confidence) for example, text, confidence in answer(grouped)}
    rows = [found[id(example)] for example in examples]
    answers = pd.DataFrame(rows, index=frame.index, columns=["answer", "confidence"])
    return answers.astype({"confidence": float})
