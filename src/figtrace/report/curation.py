"""The report's page on curation: the funnel from papers to kept diagrams, with the reasons."""

from collections import Counter
from io import BytesIO

from figtrace.benchmark.curation import Curation
from figtrace.benchmark.curation.choice import REJECTIONS
from figtrace.benchmark.curation.coverage import COVERAGE_COLUMNS, coverage
from figtrace.benchmark.curation.splits import SPLITS
from figtrace.report.section import Plot, ReportSection, Table

PAPERS, DIAGRAMS = "#8794a8", "#2457c5"
_CRITERIA = ("resolution", "boundaries", "order", "context")


def curation_section(curation: Curation) -> ReportSection:
    return ReportSection(
        name="curation",
        title="Curation",
        text=summary(curation),
        blocks=(
            Plot(title="From papers to the benchmark", png=_drawn(_steps(curation))),
            coverage_table(curation),
            funnel_table(curation),
            _splits_table(curation),
        ),
    )


def summary(curation: Curation) -> str:
    kept, places = len(curation.kept), sum(curation.places.values())
    return f"Kept {kept:,} of {len(curation.rows):,} candidates, for {places:,} places."


def funnel_table(curation: Curation) -> Table:
    rows: list[tuple[str, int | str, int | str, str]] = []
    for step, left, losses in _steps(curation):
        rows += [("", "", count, reason) for reason, count in losses.items() if count]
        rows.append((step, left, "", ""))
    return Table(
        title="The funnel",
        columns=("Step", "Left", "Lost", "Reason"),
        rows=tuple(rows),
        note="A candidate counts under the first rule that it fails. The table curation has each.",
    )


def coverage_table(curation: Curation) -> Table:
    kept = coverage(Counter((row["genre"], row["language"]) for row in curation.kept))
    places = coverage(curation.places)
    return Table(
        title="Table B.1: kept, of the quota",
        columns=COVERAGE_COLUMNS,
        rows=tuple(
            (title, *(f"{n:,} of {of:,}" for n, of in zip(row, places[title], strict=True)))
            for title, row in kept.items()
        ),
        note="Genre and language are the reader's guesses.",
    )


def _splits_table(curation: Curation) -> Table:
    papers = {s: [row["paper_id"] for row in curation.kept if row["split"] == s] for s in SPLITS}
    return Table(
        title="Splits",
        columns=("Split", "Papers", "Diagrams"),
        rows=tuple((split, len(set(own)), len(own)) for split, own in papers.items()),
        note="A paper is in one split, and stays there.",
    )


def _steps(curation: Curation) -> list[tuple[str, int, dict[str, int]]]:
    """Each step, with how many are left after it, and what it lost by reason."""
    intake, verdicts = curation.intake, Counter(row["verdict"] for row in curation.rows)
    files, left = intake.papers + sum(intake.failures.values()), len(curation.rows)
    left_out = intake.screened_out
    other_kinds = {f"Screened as {k}": n for k, n in intake.figures.items() if k != "diagram"}
    steps = [
        ("Papers found", files + sum(left_out.values()), {}),
        ("Papers taken in", files, {f"Not harvested: {r}": n for r, n in left_out.items()}),
        ("Papers parsed", intake.papers, {f"Failed: {c}": n for c, n in intake.failures.items()}),
        ("Figures", sum(intake.figures.values()), {}),
        ("Candidate diagrams", left, other_kinds),
    ]
    for step, rules in (("Read", ["unreadable"]), ("Good enough", _CRITERIA)):
        left -= sum(verdicts[rule] for rule in rules)
        steps.append((step, left, {REJECTIONS[rule]: verdicts[rule] for rule in rules}))
    last = {REJECTIONS[rule]: verdicts[rule] for rule in ("duplicate", "quota")}
    return [*steps[0 if left_out else 1 :], ("Kept", len(curation.kept), last)]


def _drawn(steps: list[tuple[str, int, dict[str, int]]]) -> bytes:
    from matplotlib.figure import Figure

    names, counts = [step[0] for step in steps], [step[1] for step in steps]
    figure = Figure(figsize=(8, 0.45 * len(steps) + 0.2))
    axes = figure.add_axes((0.22, 0.02, 0.76, 0.96))
    colours = [PAPERS if name.startswith("Papers") else DIAGRAMS for name in names]
    axes.bar_label(axes.barh(names, counts, color=colours), fmt="{:,.0f}", padding=4)
    axes.set(xlim=(0, 1.12 * max(*counts, 1)), ylim=(len(names) - 0.4, -0.6), xticks=[])
    axes.tick_params(left=False)
    axes.spines[:].set_visible(False)
    figure.savefig(file := BytesIO(), format="png", dpi=130)
    return file.getvalue()
