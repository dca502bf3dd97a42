"""From candidates to balanced multiple-choice questions, out of core."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from figtrace.flowcharts.queries import literally, query
from figtrace.flowcharts.quotas import Counts, common_answers, quotas
from figtrace.flowcharts.summary import AnswerCount
from figtrace.flowcharts.tables import QUESTIONS
from figtrace.questions import TEMPLATES
from figtrace.settings.flowcharts import FlowchartSettings


def balance(
    connection: DuckDBPyConnection,
    sources: Mapping[str, Sequence[Path]],
    sizes: Mapping[str, int],
    folder: Path,
    settings: FlowchartSettings,
) -> dict[str, tuple[AnswerCount, ...]]:
    """Writes each candidate file's questions to `folder`, under the same name. All go by split."""
    found = {split: _count(connection, files) for split, files in sources.items()}
    allowed = common_answers(found.values(), settings.rare_answer_share)
    tallies = {}
    for split, files in sources.items():
        if kept := quotas(found[split], allowed, settings.questions_per_chart * sizes[split]):
            _write_questions(connection, files, kept, folder, settings.max_choices)
        tallies[split] = tuple(_tally(found[split], kept))
    return tallies


def _count(connection: DuckDBPyConnection, files: Sequence[Path]) -> Counts:
    found: dict[str, dict[str, int]] = {}
    rows = connection.execute(query("count_answers"), [literally(files)]).fetchall()
    for text, answer, count in rows:
        found.setdefault(text, {})[answer] = count
    return found


def _write_questions(
    connection: DuckDBPyConnection, files: Sequence[Path], kept: Counts, folder: Path, choices: int
) -> None:
    connection.register("quotas", _quota_table(kept))
    connection.execute(query("find_cutoffs"), [literally(files)])
    for file in files:
        chosen = connection.sql(query("take_questions"), params=[literally([file])])
        if rows := chosen.to_arrow_table().to_pylist():
            questions = [_with_choices(row, kept, choices) for row in rows]
            table = pa.Table.from_pylist(questions, QUESTIONS)
            pq.write_table(table, folder / file.name, compression="zstd")


def _tally(found: Counts, kept: Counts) -> Iterator[AnswerCount]:
    for text in TEMPLATES:
        for answer in sorted(found.get(text, {}), key=lambda answer: (len(answer), answer)):
            before, after = found[text][answer], kept.get(text, {}).get(answer, 0)
            yield AnswerCount(template=text, answer=answer, before=before, after=after)


def _quota_table(kept: Counts) -> pa.Table:
    return pa.Table.from_pylist(
        [
            {"template": text, "answer_class": answer, "quota": quota}
            for text, answers in kept.items()
            for answer, quota in answers.items()
        ]
    )


def _with_choices(row: Mapping[str, Any], kept: Counts, most: int) -> dict[str, Any]:
    template, answer = TEMPLATES[row["template"]], row["answer"]
    # Only answers that were kept: one that is never right would give itself away.
    wrong = row["other_labels"] or [other for other in kept[template.text] if other != answer]
    rng = Random(row["lot"])
    choices = [answer, *rng.sample(wrong, min(len(wrong), most - 1))]
    rng.shuffle(choices)
    return {
        "chart_id": row["chart_id"],
        "category": template.category,
        "template": template.text,
        "arguments": row["arguments"],
        "question": template.ask(row["arguments"]),
        "answer": answer,
        "choices": choices,
    }
