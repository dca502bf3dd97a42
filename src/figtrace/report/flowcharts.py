"""The report's page on a flowchart data set: its sizes, and what balancing did."""

from io import BytesIO
from itertools import islice
from pathlib import Path
from textwrap import fill

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from figtrace.flowcharts import read_charts, read_questions, read_summary
from figtrace.flowcharts.summary import AnswerCount, SplitSummary
from figtrace.questions import TEMPLATES
from figtrace.report.section import Plot, ReportSection, Table

BEFORE, AFTER = "#b9c2d0", "#2457c5"
PANEL_COLUMNS = 4
# The first chart of the default settings that has edge labels and mixed styles.
EXAMPLE = 22


def flowcharts_section(folder: Path) -> ReportSection:
    summary = read_summary(folder)
    sizes = Table(
        title="Splits",
        columns=("Split", "Charts", "Candidates", "Questions", "Templates", "Words"),
        rows=tuple(
            (name, s.charts, s.candidates, s.questions, len(s.templates), s.words)
            for name, s in summary.splits.items()
        ),
        note="Candidates are the questions before balancing. No word is in two splits.",
    )
    return ReportSection(
        name="flowcharts",
        title="Flowcharts",
        text=f"{summary.charts:,} generated flowcharts and {summary.questions:,} balanced "
        f"questions, from seed {summary.settings.seed}.",
        blocks=(
            sizes,
            *balance_plots(summary.splits["train"]),
            *_example(folder, min(EXAMPLE, summary.splits["train"].charts - 1)),
        ),
    )


def balance_plots(split: SplitSummary) -> tuple[Plot, Plot]:
    counts = {text: [c for c in split.answers if c.template == text] for text in TEMPLATES}
    evened = {text: got for text, got in counts.items() if got and TEMPLATES[text].kind != "label"}
    return (
        Plot(
            title="Questions by template",
            png=_png(_by_template(counts)),
            note="The train split, before and after balancing.",
        ),
        Plot(
            title="Answers by template",
            png=_png(_by_answer(evened)),
            note="Each answer's share of its template in the train split. Rare ones are dropped.",
        ),
    )


def _by_template(counts: dict[str, list[AnswerCount]]) -> Figure:
    figure = Figure(figsize=(11, 8))
    axes = figure.add_axes((0.57, 0.06, 0.41, 0.89))
    names = list(counts)
    axes.barh(names, [sum(c.before for c in got) for got in counts.values()], color=BEFORE)
    axes.barh(names, [sum(c.after for c in got) for got in counts.values()], color=AFTER)
    axes.set(xlabel="Questions", ylim=(len(names) - 0.4, -0.6))
    axes.tick_params(labelsize=9, left=False)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def _by_answer(counts: dict[str, list[AnswerCount]]) -> Figure:
    """All panels share one pair of axes: a pair for each would take seconds to draw."""
    rows = max(1, -(-len(counts) // PANEL_COLUMNS))
    figure = Figure(figsize=(11, 1.35 * rows + 0.4))
    axes = figure.add_axes((0.01, 0, 0.98, rows / (rows + 0.3)))
    axes.set(xlim=(0, PANEL_COLUMNS), ylim=(0, rows))
    axes.set_axis_off()
    for panel, (text, got) in enumerate(counts.items()):
        row, left = divmod(panel, PANEL_COLUMNS)
        floor, step = rows - row - 0.84, 0.88 / len(got)
        places = [left + 0.06 + step * (rank + 0.5) for rank in range(len(got))]
        shares = _shares([c.before for c in got]), _shares([c.after for c in got])
        tallest, width = max(*shares[0], *shares[1]), min(0.4 * step, 0.1)
        for values, colour, side in zip(shares, (BEFORE, AFTER), (-width, width), strict=True):
            heights = [0.5 * value / tallest for value in values]
            axes.bar(places, heights, side, floor, align="edge", color=colour)
        for place, count in zip(places, got, strict=True):
            axes.text(place, floor - 0.03, count.answer, size=6.5, ha="center", va="top")
        axes.text(left + 0.5, floor + 0.54, fill(text, 44), size=7.5, ha="center", va="bottom")
    return figure


def _shares(counts: list[int]) -> list[float]:
    return [count / (sum(counts) or 1) for count in counts]


def _png(figure: Figure) -> bytes:
    keys = [Patch(color=BEFORE, label="Before balancing"), Patch(color=AFTER, label="After")]
    figure.legend(handles=keys, loc="upper right", ncols=2, frameon=False)
    figure.savefig(file := BytesIO(), format="png", dpi=100)
    return file.getvalue()


def _example(folder: Path, index: int) -> tuple[Plot, Table]:
    (chart,) = islice(read_charts(folder, "train", ("chart_id", "image")), index, index + 1)
    rows = []
    for question in read_questions(folder, "train"):
        if question["chart_id"] > chart["chart_id"]:
            break
        if question["chart_id"] == chart["chart_id"]:
            rows.append((question["question"], " | ".join(question["choices"]), question["answer"]))
    return (
        Plot(title=f"An example: {chart['chart_id']}", png=chart["image"]["bytes"]),
        Table(title="Its questions", columns=("Question", "Choices", "Answer"), rows=tuple(rows)),
    )
