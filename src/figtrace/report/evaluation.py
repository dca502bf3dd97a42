"""The report's page on an evaluation: SciVSG's two tables, and where the scores were lost."""

import re
from statistics import fmean

from figtrace.evaluation import answer_metrics, graph_metrics
from figtrace.evaluation.answer_table import AVERAGE, CATEGORIES, Ablation, SettingResult
from figtrace.evaluation.contenders import OFFLINE
from figtrace.evaluation.intervals import Estimate
from figtrace.evaluation.results import Results
from figtrace.report.section import ReportSection, Table
from figtrace.store.keys import key_of
from figtrace.vision.usage import Usage

ROWS_LISTED = 30  # of diagrams and of answers; the database has them all


def evaluation_section(results: Results) -> ReportSection:
    by_metric = (_by_category(results.ablation, metric) for metric in answer_metrics.METRICS)
    answers = (averages_table(results.ablation), *by_metric, _wrong_answers(results.ablation))
    slug = re.sub("[^a-z0-9]+", "-", results.gold.lower())
    return ReportSection(
        name=f"evaluation-{slug}" + ("" if slug == results.gold else f"-{key_of(results.gold)}"),
        title=f"Evaluation: {results.gold}",
        text=summary(results),
        blocks=(
            readers_table(results),
            _weakest_diagrams(results),
            *(answers if results.questions else ()),
            *usage_table(results),
        ),
    )


def summary(results: Results) -> str:
    return (
        f"Gold: {results.gold} ({results.labels}). Diagrams: {results.diagrams:,}. Questions: "
        f"{results.questions:,}. Brackets hold 95% intervals, from {results.resamples:,} resamples "
        "of the diagrams."
    )


def readers_table(results: Results) -> Table:
    readers = results.readers
    rows = [
        (title, *(_shown(result.scores[metric]) for result in readers))
        for metric, title in graph_metrics.METRICS.items()
    ]
    note = f"Means over diagrams. Nodes are aligned from an IoU of {results.min_overlap:g}."
    if any(score.value is None for score in readers[0].scores.values()):
        note += " A dash marks what this gold cannot measure, for want of boxes or claims."
    return Table(
        title="Table 1: structure and scene graphs, by reader",
        columns=("Metric", *(result.reader for result in readers)),
        rows=(*rows, ("Diagrams not read", *(f"{len(result.unread):,}" for result in readers))),
        note=note,
    )


def averages_table(ablation: Ablation) -> Table:
    note = f"Answers by {ablation.answerer}, with the graphs of the reader {ablation.reader}."
    if ablation.answerer == OFFLINE:
        note += (
            " It reads graphs only: S1, S6 and S11 need a model, and S7 to S10 equal S12 to S15."
        )
    return Table(
        title="Table 2: answers by what is given, as means of the categories",
        columns=("Setting", "Given", *answer_metrics.METRICS.values()),
        rows=tuple(
            _setting_row(result, [scores[AVERAGE] for scores in result.scores.values()])
            for result in ablation.settings
        ),
        note=note,
    )


def usage_table(results: Results) -> tuple[Table, ...]:
    """Empty where no model was asked."""
    used = {f"reader {result.reader}": result.usage for result in results.readers}
    used[f"answerer {results.ablation.answerer}"] = results.ablation.usage
    if not (used := {who: usage for who, usage in used.items() if usage}):
        return ()
    rows = tuple(
        (name.replace("_", " ").capitalize(), *(getattr(usage, name) for usage in used.values()))
        for name in Usage.model_fields
    )
    return (Table(title="Use of the model", columns=("Count", *used), rows=rows),)


def _by_category(ablation: Ablation, metric: str) -> Table:
    return Table(
        title=f"{answer_metrics.METRICS[metric]} by category",
        columns=("Setting", "Given", *CATEGORIES, AVERAGE),
        rows=tuple(_setting_row(r, list(r.scores[metric].values())) for r in ablation.settings),
        note="Q1 entity, Q2 relation, Q3 hierarchical trace, Q4 reasoning within a module.",
    )


def _setting_row(result: SettingResult, scores: list[Estimate]) -> tuple[str, ...]:
    cells = (_shown(score) if result.ran else "not run" for score in scores)
    return result.setting.name, result.setting.inputs, *cells


def _weakest_diagrams(results: Results) -> Table:
    first = results.readers[0]
    metrics = [name for name, score in first.scores.items() if name.endswith("f1") and score.items]
    ranked = sorted(first.by_diagram.items(), key=lambda each: fmean(each[1].values() or [1]))
    return Table(
        title=f"Diagrams, weakest first, for the reader {first.reader}",
        columns=("Diagram", *(graph_metrics.METRICS[name] for name in metrics), "Not read"),
        rows=tuple(
            (name, *(_shown(Estimate(own.get(m))) for m in metrics), first.unread.get(name))
            for name, own in ranked[:ROWS_LISTED]
        ),
        note=f"At most {ROWS_LISTED}; the table diagram_scores has them all.",
    )


def _wrong_answers(ablation: Ablation) -> Table:
    fullest = ablation.settings[-1]
    wrong = [answer for answer in fullest.answers if not answer.scores["exact_match"]]
    return Table(
        title=f"Wrong answers under {fullest.setting.name}",
        columns=("Diagram", "Category", "Question", "Reference", "Answer"),
        rows=tuple(
            (a.diagram, a.category, a.question, a.reference, a.answer) for a in wrong[:ROWS_LISTED]
        ),
        note=f"At most {ROWS_LISTED}; the table answers has them all.",
    )


def _shown(score: Estimate) -> str:
    if score.value is None:
        return "–"
    interval = "" if score.low is None else f" [{score.low:.2f}, {score.high:.2f}]"
    return f"{score.value:.3f}{interval}".replace(" ", "\N{NO-BREAK SPACE}")
