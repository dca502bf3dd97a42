"""Models side by side on one test split: the paper's Table 2, and its Figures 4 to 6."""

from collections.abc import Sequence
from io import BytesIO
from textwrap import fill
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from figtrace.models.outcome import Outcome
from figtrace.models.scores import CATEGORIES, OVERALL, Score
from figtrace.questions import TEMPLATES

TITLES = {"text": "Text-only", "image": "Image", "graph": "Graph", "reader": "Reader"}
_COLOURS = {"text": "#9aa5b5", "image": "#e08a2e", "graph": "#2457c5", "reader": "#2f9467"}


class Grid(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def markdown(self) -> str:
        lines = (self.columns, ("---", *["--:"] * (len(self.columns) - 1)), *self.rows)
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def table_2(outcomes: Sequence[Outcome]) -> Grid:
    """Per cent right, with 95% intervals. Random is on the most questions that any was asked."""
    widest = _widest(outcomes).test
    rows = [
        (name, f"{widest[name].chance * 100:.1f}", *(_shown(o.test.get(name)) for o in outcomes))
        for name in CATEGORIES
        if name in widest
    ]
    counts = (f"{one.test[OVERALL].questions:,}" for one in outcomes)
    return Grid(
        ("Questions", "Random", *(TITLES[outcome.name] for outcome in outcomes)),
        (*rows, ("number asked", f"{widest[OVERALL].questions:,}", *counts)),
    )


def template_plots(outcomes: Sequence[Outcome]) -> dict[str, bytes]:
    """A PNG for each category."""
    return {name: _plot(name, outcomes) for name in CATEGORIES if name != OVERALL}


def _widest(outcomes: Sequence[Outcome]) -> Outcome:
    return max(outcomes, key=lambda outcome: outcome.test[OVERALL].questions)


def _shown(score: Score | None) -> str:
    if score is None:
        return "–"
    return f"{score.accuracy * 100:.1f} [{score.low * 100:.1f}, {score.high * 100:.1f}]"


def _plot(category: str, outcomes: Sequence[Outcome]) -> bytes:
    templates = [template for template in TEMPLATES.values() if template.category == category]
    height = 1.1 + len(templates) * (0.2 + 0.1 * len(outcomes))
    figure = Figure(figsize=(10, height))
    axes = figure.add_axes((0.42, 0.55 / height, 0.55, 1 - 1.1 / height))
    places, thickness = np.arange(len(templates)), 0.8 / len(outcomes)

    def percent(outcome: Outcome, field: str) -> np.ndarray:
        scores = (outcome.test.get(template.text) for template in templates)
        return 100 * np.array([getattr(score, field) if score else np.nan for score in scores])

    for number, outcome in enumerate(outcomes):
        value, low, high = (percent(outcome, field) for field in ("accuracy", "low", "high"))
        middles = places - 0.4 + thickness * (number + 0.5)
        label, colour = TITLES[outcome.name], _COLOURS[outcome.name]
        axes.barh(middles, value, thickness, label=label, color=colour)
        axes.hlines(middles, low, high, color="#222222", linewidth=0.6)
    chance = percent(_widest(outcomes), "chance")
    axes.vlines(chance, places - 0.45, places + 0.45, color="#c0262d", label="Random")
    names = [fill(f"{template.row}. {template.text}", 58) for template in templates]
    axes.set_yticks(places, names, fontsize=9)
    axes.set(xlim=(0, 100), ylim=(len(templates) - 0.4, -0.6))
    axes.set_xlabel(f"Per cent of {category} test questions right, with 95% intervals")
    figure.legend(loc="upper right", ncols=5, frameon=False)
    figure.savefig(file := BytesIO(), format="png", dpi=100)
    return file.getvalue()
