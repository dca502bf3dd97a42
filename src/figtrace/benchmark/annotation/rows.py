"""Annotations, agreement and gold as the rows of their tables."""

from collections.abc import Sequence

from figtrace.benchmark.adjudication.outcomes import Outcome
from figtrace.benchmark.agreement.measures import Agreement, Scores
from figtrace.benchmark.annotation.ledger import Finding, Ledger
from figtrace.benchmark.annotation.standing import Standing
from figtrace.store.tables import Row, Rows


def tables_of(standing: Standing) -> Rows:
    return {
        "annotations": annotation_rows(standing.ledger),
        "annotation_faults": fault_rows(standing.findings),
        "agreement": agreement_rows(standing.agreement, standing.simulated),
        "disagreements": disagreement_rows(standing.outcomes, standing.simulated),
        "gold": gold_rows(standing.outcomes),
        "gold_questions": question_rows(standing.outcomes),
    }


def annotation_rows(ledger: Ledger) -> list[Row]:
    return [
        {
            "figure_id": each.figure,
            "annotator": each.annotator,
            "labels": each.labels,
            "role": "senior" if each.decisive else "annotator",
            "blind": each.blind,
            "source": each.source,
            "original": each.original,
            "regions": len(each.markup.marks),
            "entities": sum(len(mark.mentions) for mark in each.markup.marks),
            "relations": len(each.markup.claims),
            "questions": len(each.markup.questions),
            "sound": checked.diagram is not None,
        }
        for entries in ledger.entries.values()
        for each, checked in entries
    ]


def fault_rows(findings: Sequence[Finding]) -> list[Row]:
    return [f._asdict() | {"figure_id": f.figure} | f.fault._asdict() for f in findings]


def agreement_rows(agreement: Agreement, simulated: bool) -> list[Row]:
    return [
        {"grouped_by": by, "name": name, "simulated": simulated}
        | scores.model_dump(include=set(Scores.model_fields))
        for by, name, scores in agreement.groups()
        if scores.comparisons
    ]


def disagreement_rows(outcomes: Sequence[Outcome], simulated: bool) -> list[Row]:
    return [
        each._asdict()
        | {"figure_id": outcome.card.figure_id, "number": number, "annotators": outcome.annotators}
        | {"decided": outcome.status == "gold", "simulated": simulated}
        for outcome in outcomes
        for number, each in enumerate(outcome.disagreements, start=1)
    ]


def gold_rows(outcomes: Sequence[Outcome]) -> list[Row]:
    return [
        gold.model_dump(include={"figure_id", "paper_id", "labels", "language", "genre"})
        | gold.provenance.model_dump()
        | {layer: len(getattr(gold.diagram, layer)) for layer in ("nodes", "entities", "relations")}
        | {"questions": len(gold.questions)}
        for outcome in outcomes
        if (gold := outcome.gold) and gold.provenance
    ]


def question_rows(outcomes: Sequence[Outcome]) -> list[Row]:
    return [
        written.pair._asdict()
        | {"figure_id": outcome.card.figure_id, "labels": outcome.gold.labels}
        | {"author": written.annotator, "source": written.source}
        | {"verified": cause is None, "cause": cause}
        for outcome in outcomes
        if outcome.gold
        for written, cause in outcome.verdicts
    ]
