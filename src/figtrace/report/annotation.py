"""The report's pages on annotation: agreement and gold, and the senior annotator's queue."""

from collections import Counter
from collections.abc import Iterator, Sequence

from figtrace.benchmark.adjudication.comparison import letter, side_by_side
from figtrace.benchmark.adjudication.outcomes import Outcome
from figtrace.benchmark.agreement.measures import Agreement
from figtrace.benchmark.annotation.standing import Standing
from figtrace.benchmark.qa_rules import QA_RULES
from figtrace.report.section import Plot, ReportSection, Table

METRICS = {
    "box_iou": "Box IoU",
    "node_type": "Node type",
    "entity_f1": "Entity F1",
    "relation_f1": "Relation F1",
    "arrow_f1": "Arrow F1",
    "cohens_kappa": "Kappa",
    "krippendorffs_alpha": "Alpha",
}
SIMULATED = (
    "Simulated: these annotations are copies of the samples' model-labelled gold with seeded "
    "slips. No person made them, and their agreement says nothing about people's."
)
NONE_YET = (
    "Nothing is annotated yet. The command figtrace annotate export writes tasks for Label Studio."
)
SHOWN_IN_THE_QUEUE, SHOWN_FAULTS = 40, 500  # the database has them all
_STATUSES = {
    "gold": "gold",
    "disputed": "in the senior annotator's queue",
    "faulty": "with faults to mend",
    "waiting": "waiting for an annotator",
}


def summary(standing: Standing) -> str:
    if not standing.outcomes:
        return NONE_YET
    counts = (f"{n:,} {said}" for name, said in _STATUSES.items() if (n := standing.statuses[name]))
    return f"Diagrams: {', '.join(counts)}."


def annotation_sections(standing: Standing) -> tuple[ReportSection, ReportSection]:
    suffix, warning = (" (simulated)", [SIMULATED]) if standing.simulated else ("", [])
    tables = [agreement_table(standing.agreement), _figures(standing), _questions(standing)]
    queue = [outcome for outcome in standing.outcomes if outcome.status == "disputed"]
    about = "No disagreement is waiting."
    if queue:
        shown = f" The first {SHOWN_IN_THE_QUEUE} are shown." * (len(queue) > SHOWN_IN_THE_QUEUE)
        about = (
            f"Diagrams whose annotators differ: {len(queue):,}.{shown} To write tasks for the "
            "senior annotator: figtrace annotate export --disagreements"
        )
    return (
        ReportSection(
            name="annotation",
            title=f"Annotation{suffix}",
            text="\n\n".join([*warning, summary(standing)]),
            blocks=(*(tables if standing.outcomes else ()), *_faults(standing)),
        ),
        ReportSection(
            name="disagreements",
            title=f"Adjudication{suffix}",
            text="\n\n".join([*warning, about]),
            blocks=tuple(_queue(standing, queue[:SHOWN_IN_THE_QUEUE])),
        ),
    )


def agreement_table(agreement: Agreement) -> Table:
    def shown(values: dict[str, float | None]) -> Iterator[str | None]:
        return (None if (v := values.get(name)) is None else f"{v:.3f}" for name in METRICS)

    rows = [
        (
            "Overall" if by == "overall" else f"{by.capitalize()}: {name}",
            *shown(dict(scores)),
            *(scores.matched_boxes, scores.unmatched_boxes, scores.diagrams),
        )
        for by, name, scores in agreement.groups()
    ]
    rows.insert(1, ("SciVSG reports", *shown(dict(agreement.paper)), None, None, None))
    notes = [
        f"{METRICS[name]} is below its threshold, {agreement.thresholds[name]}."
        for name in agreement.below_threshold
    ]
    if agreement.annotated_once:
        notes.append(f"Diagrams with one annotator, left out: {agreement.annotated_once:,}.")
    return Table(
        title="Agreement",
        columns=("", *METRICS.values(), "Matched", "Unmatched", "Diagrams"),
        rows=tuple(rows),
        note=" ".join(["Cohen's kappa and Krippendorff's alpha are of node types.", *notes]),
    )


def _figures(standing: Standing) -> Table:
    rows = [
        (
            outcome.card.figure_id,
            outcome.card.title,
            f"gold, {made.method}" if made else _STATUSES[outcome.status],
            ", ".join(outcome.annotators),
            made.adjudicator if made else None,
            len(outcome.disagreements),
        )
        for outcome in standing.outcomes
        for made in [outcome.gold.provenance if outcome.gold else None]
    ]
    columns = "Figure", "From", "Status", "Annotators", "Decided by", "Disagreements"
    return Table(title="Diagrams", columns=columns, rows=tuple(rows))


def _questions(standing: Standing) -> Table:
    verdicts = (verdict for outcome in standing.outcomes for verdict in outcome.verdicts)
    counts = Counter((written.pair.category, cause is None) for written, cause in verdicts)
    return Table(
        title="Questions on gold diagrams",
        columns=("Category", "Verified", "Refused", "Rule of Table B.2"),
        rows=tuple(
            (f"{code} {name}", counts[code, True], counts[code, False], rule)
            for code, name, _, _, rule in QA_RULES
        ),
    )


def _faults(standing: Standing) -> Iterator[Table]:
    if findings := standing.findings:
        yield Table(
            title="To mend",
            columns=("File", "Figure", "Annotator", "Region", "What is wrong"),
            rows=tuple(
                (each.source, each.figure, each.annotator, each.fault.region, each.fault.message)
                for each in findings[:SHOWN_FAULTS]
            ),
            note=f"The table annotation_faults has all {len(findings):,}.",
        )


def _queue(standing: Standing, queue: Sequence[Outcome]) -> Iterator[Plot | Table]:
    for outcome in queue:
        card, names = outcome.card, enumerate(outcome.annotators)
        picture = side_by_side(outcome, standing.ledger.archive.picture(card))
        yield Plot(title=f"{card.figure_id}: {card.title}", png=picture, wide=True)
        yield Table(
            title=f"Disagreements on {card.figure_id}",
            columns=("No.", "Kind", "About", *(f"{letter(side)}: {name}" for side, name in names)),
            rows=tuple(
                (number, each.kind, each.subject, *each.views)
                for number, each in enumerate(outcome.disagreements, start=1)
            ),
        )
