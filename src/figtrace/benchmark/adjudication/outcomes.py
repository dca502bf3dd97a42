"""Where each annotated figure stands: gold, in the senior annotator's queue, or waiting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from figtrace.benchmark.adjudication.merging import Disagreement, merge
from figtrace.benchmark.annotation.archive import Card
from figtrace.benchmark.annotation.checking import check
from figtrace.benchmark.annotation.ledger import Entry, Finding, Ledger, Written
from figtrace.benchmark.annotation.markup import Fault, Markup
from figtrace.benchmark.annotation.submission import oldest_first
from figtrace.benchmark.annotation.verification import why_unverified
from figtrace.diagram import Diagram
from figtrace.diagram.gold import GoldDiagram, Provenance, Question
from figtrace.diagram.matching import loosely, normalised
from figtrace.settings import Settings

Status = Literal["gold", "disputed", "faulty", "waiting"]


class Verdict(NamedTuple):
    written: Written
    cause: str | None  # why it fails; None where it is verified


@dataclass
class Outcome:
    card: Card
    status: Status = "waiting"
    opinions: list[Entry] = field(default_factory=list)  # sound, and made independently
    proposal: Markup | None = None  # what the senior annotator starts from
    disagreements: list[Disagreement] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    gold: GoldDiagram | None = None

    @property
    def annotators(self) -> tuple[str, ...]:
        return tuple(entry.submission.annotator for entry in self.opinions)

    def findings(self) -> Iterator[Finding]:
        for (pair, original, source, annotator), cause in self.verdicts:
            if cause:
                fault = Fault("question", f"{pair.category} {pair.question!r}: {cause}")
                yield Finding(original, source, self.card.figure_id, annotator, fault)


def settle(ledger: Ledger, settings: Settings) -> list[Outcome]:
    figures = sorted(ledger.entries.keys() | ledger.from_sheets.keys())
    return [_settle(ledger, ledger.cards[figure], settings) for figure in figures]


def _settle(ledger: Ledger, card: Card, settings: Settings) -> Outcome:
    entries = ledger.entries.get(card.figure_id, [])
    # People's work is never merged with a model's, nor overruled by it.
    entries = [entry for entry in entries if entry.submission.labels == "annotated"] or entries
    opinions = [each for each in entries if each.checked.diagram and not each.submission.decisive]
    outcome, diagram = Outcome(card, opinions=opinions), None
    if len(opinions) >= settings.annotation.annotators:
        diagram = _merged(outcome, settings)
    elif not all(entry.checked.diagram for entry in entries):
        outcome.status = "faulty"

    decisions = oldest_first(each.submission for each in entries if each.submission.decisive)
    if decision := decisions[-1] if decisions else None:
        diagram = next(each.checked.diagram for each in entries if each.submission is decision)
        outcome.status = "faulty"
    if diagram is None:
        return outcome

    sources = [entry.submission for entry in opinions]
    used = [*sources, *decisions[-1:]]
    authors = [decision] if decision and decision.edits_questions else used
    written = [
        Written(pair, each.original, each.source, each.annotator)
        for each in authors
        for pair in each.markup.questions
    ]
    outcome.verdicts = _verify([*written, *ledger.from_sheets.get(card.figure_id, [])], diagram)
    verified = [verdict.written for verdict in outcome.verdicts if not verdict.cause]
    outcome.status = "gold"
    outcome.gold = GoldDiagram(
        **card.model_dump(include={"figure_id", "paper_id", "language", "genre"}),
        labels=used[-1].labels,
        picture=f"../pictures/{card.picture}",
        context=card.context,
        diagram=diagram,
        questions=tuple(Question.model_validate(each.pair._asdict()) for each in verified),
        provenance=Provenance(
            method="single" if len(used) == 1 else "adjudicated" if decision else "agreed",
            annotators=outcome.annotators,
            blind=all(each.blind for each in sources or used),
            adjudicator=decision.annotator if decision else None,
            decided_at=decision.updated.isoformat() if decision and decision.updated else None,
            disagreements=len(outcome.disagreements),
            originals=tuple(sorted({*(e.original for e in used), *(w.original for w in verified)})),
        ),
    )
    return outcome


def _merged(outcome: Outcome, settings: Settings) -> Diagram | None:
    """The annotators' common diagram, or none where the senior annotator must decide."""
    outcome.proposal, outcome.disagreements = merge(outcome.opinions, settings.annotation.same_box)
    if not outcome.disagreements:
        diagram, faults, _ = check(outcome.proposal, outcome.card.context, settings.semantics)
        if diagram:
            return diagram
        sound, nowhere = ("sound",) * len(outcome.opinions), (None,) * len(outcome.opinions)
        outcome.disagreements = [
            Disagreement("check", f"Once merged, {fault.message}", sound, nowhere)
            for fault in faults
        ]
    outcome.status = "disputed"
    return None


def _verify(written: Sequence[Written], diagram: Diagram) -> list[Verdict]:
    """A pair that two people wrote counts once. Two grounded answers to one question both fail."""
    verdicts: dict[tuple[str, str], Verdict] = {}
    for each in written:
        key = loosely(each.pair.question), normalised(each.pair.answer)
        if key not in verdicts or verdicts[key].cause:
            verdicts[key] = Verdict(each, why_unverified(each.pair, diagram))
    answers = defaultdict(list)
    for (question, answer), verdict in verdicts.items():
        if not verdict.cause:
            answers[question].append(answer)
    return [
        verdict._replace(cause=f"it has the answers {' and '.join(map(repr, answers[question]))}")
        if not verdict.cause and len(answers[question]) > 1
        else verdict
        for (question, _), verdict in verdicts.items()
    ]
