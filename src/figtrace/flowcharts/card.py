"""The data card. Its header is what `datasets.load_dataset` reads."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from figtrace.flowcharts.checks import CHECKS
from figtrace.flowcharts.summary import Summary
from figtrace.questions import TEMPLATES


def data_card(summary: Summary) -> str:
    source = Path(__file__).with_name("card.md.jinja").read_text(encoding="utf-8")
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["grouped"] = "{:,}".format
    kept: dict[str, list[str]] = {}
    for count in summary.splits["train"].answers:
        if count.after:
            kept.setdefault(count.template, []).append(count.answer or "a node's label")
    return environment.from_string(source).render(
        summary=summary,
        settings=summary.settings.model_dump(mode="json", exclude_none=True),
        templates=TEMPLATES.values(),
        kept=kept,
        checks=CHECKS.values(),
    )
