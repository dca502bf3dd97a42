"""Results as rows of the published tables."""

from figtrace.evaluation.answer_table import Ablation
from figtrace.evaluation.gold import GoldSet
from figtrace.evaluation.reader_table import ReaderResult
from figtrace.evaluation.results import Results
from figtrace.store.tables import Row, Rows


def rows_of(gold: GoldSet, results: Results, mlflow_run: str) -> Rows:
    ablation = results.ablation
    about = {"answerer": ablation.answerer, "reader": ablation.reader, "mlflow_run": mlflow_run}
    rows = {
        "evaluations": [dict(results) | about | {"answerer_usage": dict(ablation.usage)}],
        "evaluated_readers": [
            dict(result) | {"unread": len(result.unread), "usage": dict(result.usage)}
            for result in results.readers
        ],
        "reader_scores": [row for result in results.readers for row in reader_scores(result)],
        "diagram_scores": [
            {"diagram": case.id, "language": case.language, "genre": case.genre}
            | {"reader": result.reader, "unread": result.unread.get(case.id)}
            | {"metric": metric, "value": value}
            for result in results.readers
            for case in gold.cases
            for metric, value in result.by_diagram[case.id].items()
        ],
        "answer_scores": answer_scores(ablation),
        "answers": [
            dict(answer) | answer.scores | {"setting": result.setting.name}
            for result in ablation.settings
            for answer in result.answers
        ],
    }
    return {table: [row | {"gold": gold.name} for row in own] for table, own in rows.items()}


def reader_scores(result: ReaderResult) -> list[Row]:
    return [
        score._asdict() | {"reader": result.reader, "metric": metric, "diagrams": score.items}
        for metric, score in result.scores.items()
    ]


def answer_scores(ablation: Ablation) -> list[Row]:
    return [
        result.setting._asdict()
        | {"setting": result.setting.name, "status": "run" if result.ran else "not run"}
        | {"metric": metric, "category": category, "questions": score.items}
        | score._asdict()
        for result in ablation.settings
        for metric, scores in result.scores.items()
        for category, score in scores.items()
    ]
