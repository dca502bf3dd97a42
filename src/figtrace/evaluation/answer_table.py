"""Table 2: every question under every setting, and the scores by category."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

from figtrace.diagram import Record
from figtrace.diagram.gold import Category, Question
from figtrace.evaluation.ablations import SETTINGS, Setting
from figtrace.evaluation.answer_metrics import METRICS, score_answer
from figtrace.evaluation.answerers import Answerer
from figtrace.evaluation.gold import Case, GoldSet
from figtrace.evaluation.intervals import Estimate, estimate
from figtrace.evaluation.readings import Reading, Readings
from figtrace.settings import Settings
from figtrace.settings.evaluation import EvaluationSettings
from figtrace.vision.usage import Usage

CATEGORIES: tuple[str, ...] = get_args(Category)
AVERAGE = "AVG"


class GivenAnswer(Record):
    diagram: str
    category: Category
    question: str
    reference: str
    answer: str | None
    scores: dict[str, float]


class SettingResult(Record):
    setting: Setting
    ran: bool
    scores: dict[str, dict[str, Estimate]]  # by metric, then by category and AVG
    answers: tuple[GivenAnswer, ...]


class Ablation(Record):
    answerer: str
    reader: str  # whose graphs were given
    settings: tuple[SettingResult, ...]
    usage: Usage


def score_answers(
    gold: GoldSet,
    readings: Readings,
    answerer: Answerer,
    settings: Settings,
    done: Callable[[str], None],
) -> Ablation:
    runnable = [each for each in SETTINGS if each.has_graph or answerer.reads_raw_inputs]
    given: dict[Setting, list[GivenAnswer]] = {each: [] for each in SETTINGS}
    usage = Usage()
    for case in gold.cases:
        asked = [(setting, question) for setting in runnable for question in case.questions]
        replies = _ask(case, readings.by_case[case.id], asked, answerer, settings)
        for (setting, question), (answer, used) in zip(asked, replies, strict=True):
            usage += used
            fields = dict(question) | {"reference": question.answer, "answer": answer}
            scores = score_answer(question.answer, answer)
            given[setting].append(GivenAnswer(**fields, diagram=case.id, scores=scores))
        done(case.id)
    results = tuple(
        SettingResult(
            setting=setting,
            ran=setting in runnable,
            scores={name: _by_category(answers, name, settings.evaluation) for name in METRICS},
            answers=tuple(answers),
        )
        for setting, answers in given.items()
    )
    return Ablation(answerer=answerer.name, reader=readings.reader, settings=results, usage=usage)


def _ask(
    case: Case,
    reading: Reading,
    asked: Sequence[tuple[Setting, Question]],
    answerer: Answerer,
    settings: Settings,
) -> list[tuple[str | None, Usage]]:
    """One question at a time, because one question's words may give away another's answer."""
    if not (asked and (shown := case.exhibit)):
        return [(None, Usage())] * len(asked)
    picture = shown.picture(settings.limits) if answerer.reads_raw_inputs else None
    materials = [setting.material(picture, shown.context, reading) for setting, _ in asked]
    questions = [question.question for _, question in asked]
    if not answerer.reads_raw_inputs:
        return list(map(answerer, materials, questions))
    with ThreadPoolExecutor(settings.workers.processes) as waiting:
        return list(waiting.map(answerer, materials, questions))


def _by_category(
    answers: Sequence[GivenAnswer], metric: str, settings: EvaluationSettings
) -> dict[str, Estimate]:
    values: dict[tuple[str, str], list[float]] = defaultdict(list)
    for each in answers:
        values[each.category, each.diagram].append(each.scores[metric])
    diagrams = dict.fromkeys(each.diagram for each in answers)
    table = {name: [values[name, diagram] for diagram in diagrams] for name in CATEGORIES}
    average = {AVERAGE: estimate(list(table.values()), settings)}
    return {name: estimate([own], settings) for name, own in table.items()} | average
