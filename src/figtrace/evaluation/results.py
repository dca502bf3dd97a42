"""One whole evaluation, and the steps that make it in a home."""

from collections.abc import Callable, Sequence
from typing import Literal

from figtrace.diagram import Record
from figtrace.evaluation.answer_metrics import bleu_signatures
from figtrace.evaluation.answer_table import Ablation, score_answers
from figtrace.evaluation.answerers import ModelAnswerer, OfflineAnswerer
from figtrace.evaluation.contenders import contenders
from figtrace.evaluation.gold import GoldSet
from figtrace.evaluation.reader_table import ReaderResult
from figtrace.evaluation.readings import Readings, read_gold
from figtrace.store.home import Home

Progress = Callable[[str], None]  # called with a case's id


class Results(Record):
    format: Literal[1] = 1
    gold: str
    fingerprint: str
    labels: str
    diagrams: int
    questions: int
    min_overlap: float
    resamples: int
    seed: int
    bleu_signatures: tuple[str, ...]
    readers: tuple[ReaderResult, ...]
    ablation: Ablation


def read_in(home: Home, gold: GoldSet, done: Progress) -> list[Readings]:
    readers = contenders(home.settings).readers
    return read_gold(gold, readers, home.store / "evaluation" / "readings", done)


def answer_in(home: Home, gold: GoldSet, readings: Sequence[Readings], done: Progress) -> Ablation:
    _, name, model = contenders(home.settings)
    answerer = ModelAnswerer(name, model) if model else OfflineAnswerer()
    return score_answers(gold, readings[0], answerer, home.settings, done)


def results_of(
    home: Home, gold: GoldSet, readers: Sequence[ReaderResult], ablation: Ablation
) -> Results:
    return Results(
        gold=gold.name,
        fingerprint=gold.fingerprint,
        labels=gold.labels,
        diagrams=len(gold.cases),
        questions=sum(len(case.questions) for case in gold.cases),
        **home.settings.evaluation.model_dump(include={"min_overlap", "resamples", "seed"}),
        bleu_signatures=tuple(bleu_signatures()),
        readers=tuple(readers),
        ablation=ablation,
    )
