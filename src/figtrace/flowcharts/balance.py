"""From one split's candidates to its balanced multiple-choice questions, out of core."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from figtrace.flowcharts.queries import literally, query
from figtrace.flowcharts.quotas import Counts, quotas
from figtrace.flowcharts.summary import AnswerCount
from figtrace.flowcharts.tables import QUESTIONS
from figtrace.questions import TEMPLATES
from figtrace.settings.flowcharts import FlowchartSettings


def balance_split(
    connection: DuckDBPyConnection,
    sources: Sequence[Path],
    folder: Path,
    charts: int,
    settings: FlowchartSettings,
) -> list[AnswerCount]:
    """Writes each file's questions to `folder`, under the same name, in the charts' order."""
    files = literally(sources)
    found: dict[str, dict[str, int]] = {}
    for text, answer, count in connection.execute(query("count_answers"), [files]).fetchall():
        found.setdefault(text, {})[answer] = count
    kept = quotas(found, charts, settings)
    if kept:
        connection.register("quotas", _quota_table(kept))
        connection.execute(query("find_cutoffs"), [files])
        for source in sources:
            chosen = connection.sql(query("take_questions"), params=[literally([source])])
            rows = chosen.to_arrow_table().to_pylist()
            if questions := [_with_choices(row, kept, settings.max_choices) for row in rows]:
                table = pa.Table.from_pylist(questions, QUESTIONS)
                pq.write_table(table, folder / source.name, compression="zstd")
    return [
        AnswerCount(
            template=text, answer=answer, before=count, after=kept.get(text, {}).get(answer, 0)
        )
        for text in TEMPLATES
        for answer, count in sorted(found.get(text, {}).items(), key=lambda i: (len(i[0]), i[0]))
    ]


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
