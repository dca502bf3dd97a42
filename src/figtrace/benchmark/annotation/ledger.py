"""The current annotations and questions, read afresh from the originals and checked."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from figtrace.benchmark.annotation.archive import Archive, Card, Original
from figtrace.benchmark.annotation.checking import Checked, check
from figtrace.benchmark.annotation.formats import Contents, read_contents
from figtrace.benchmark.annotation.markup import Fault, QaPair
from figtrace.benchmark.annotation.submission import (
    Submission,
    UnreadableFile,
    last_versions,
    latest,
)
from figtrace.diagram.matching import SAME_PROPORTIONS
from figtrace.settings import UsageError
from figtrace.settings.semantics import SemanticsSettings

_UNKNOWN = "names a figure that this home does not have; add its paper, and import the file again"


class Entry(NamedTuple):
    submission: Submission  # in the pixels of its figure's card
    checked: Checked


class Finding(NamedTuple):
    """A fault, with where its author will find it."""

    original: str
    source: str
    figure: str | None
    annotator: str | None
    fault: Fault

    def __str__(self) -> str:
        who, region = self.annotator and f"by {self.annotator}", self.fault.region
        where = ", ".join(filter(None, (self.figure, who, region and f"region {region}")))
        return ": ".join(filter(None, (self.source, where, self.fault.message)))


class Written(NamedTuple):
    """A question, with where it was written."""

    pair: QaPair
    original: str
    source: str
    annotator: str | None


@dataclass
class Ledger:
    archive: Archive
    cards: dict[str, Card] = field(default_factory=dict)
    entries: dict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    from_sheets: dict[str, list[Written]] = field(default_factory=lambda: defaultdict(list))
    findings: list[Finding] = field(default_factory=list)
    replaced: list[Finding] = field(default_factory=list)  # work that may be someone else's

    @property
    def submissions(self) -> list[Submission]:
        return [entry.submission for entries in self.entries.values() for entry in entries]

    def card(self, figure: str) -> Card | None:
        if figure not in self.cards and (card := self.archive.card(figure)):
            self.cards[figure] = card
        return self.cards.get(figure)


def read_ledger(archive: Archive, semantics: SemanticsSettings) -> Ledger:
    ledger, seen = Ledger(archive), set[str]()
    newest_first = [(each, _contents(each, seen)) for each in reversed(archive.originals())]
    versions = last_versions(s for _, read in reversed(newest_first) for s in read.submissions)
    current = latest(versions)
    _note_namesakes(ledger, versions, current)
    for submission in current:
        _enter(ledger, submission, semantics)
    _enter_sheets(ledger, [each for each in newest_first if each[1].sheet.pairs])
    return ledger


def _contents(original: Original, seen: set[str]) -> Contents:
    try:
        return read_contents(original.file.read_bytes(), original.receipt, seen)
    except (UnreadableFile, OSError) as error:
        remedy = "restore it from a backup, or remove its folder"
        raise UsageError(f"{original.file}: can no longer be read ({error}); {remedy}") from error


def _note_namesakes(ledger: Ledger, before: list[Submission], after: list[Submission]) -> None:
    """Everyone who runs their own Label Studio is its user 1."""
    now = {each.slot: each for each in after}
    for old in before:
        new = now.get(old.slot)
        if new and old.uid and new.uid != old.uid and old.annotator.isdigit():
            note = f"replaces one in {old.source}; if it is someone else's, give --annotator"
            ledger.replaced.append(finding_of(new, Fault("format", note)))


def finding_of(submission: Submission, fault: Fault) -> Finding:
    where = submission.original, submission.source, submission.figure, submission.annotator
    return Finding(*where, fault)


def _enter(ledger: Ledger, submission: Submission, semantics: SemanticsSettings) -> None:
    card, markup = ledger.card(submission.figure), submission.markup
    if card is None:
        cause = _UNKNOWN
    elif submission.picture_sha256 not in (None, card.picture_sha256):
        cause = "was drawn on another picture of this figure; import it into the home that made it"
    elif abs(markup.width * card.height / (markup.height * card.width) - 1) > SAME_PROPORTIONS:
        drawn = f"{markup.width:.0f} by {markup.height:.0f}"
        cause = f"is {drawn}, and its picture {card.width} by {card.height}"
    else:
        markup = markup.resized(card.width, card.height)
        placed = replace(submission, markup=markup, language=card.language, genre=card.genre)
        checked = check(markup, card.context, semantics)
        ledger.entries[card.figure_id].append(Entry(placed, checked))
        ledger.findings += [finding_of(submission, fault) for fault in checked.faults]
        return
    ledger.findings.append(finding_of(submission, Fault("format", cause)))


def _enter_sheets(ledger: Ledger, newest_first: list[tuple[Original, Contents]]) -> None:
    """A sheet replaces an earlier one of its name and annotator, on the figures that it has."""
    newer: dict[tuple[str, str | None], tuple[str, set[str]]] = {}
    for (_, receipt), contents in newest_first:
        sha256, name, who = receipt.sha256, receipt.name, receipt.annotator
        newest, covered = newer.setdefault((name, who), (sha256, set()))
        causes = list(contents.sheet.faults)
        for place, figure, pair in contents.sheet.pairs:
            if not ledger.card(figure):
                causes.append(f"{place}: {figure!r} {_UNKNOWN}")
            elif figure not in covered:
                ledger.from_sheets[figure].append(Written(pair, sha256, f"{name}, {place}", who))
        if shared := covered & set(contents.figures):
            note = (
                f"replaces the questions on {len(shared)} of the figures of an earlier sheet of "
                "this name; if it is someone else's, give --annotator"
            )
            ledger.replaced.append(Finding(newest, name, None, who, Fault("format", note)))
        if newest == sha256:
            ledger.findings += [
                Finding(sha256, name, None, who, Fault("format", c)) for c in causes
            ]
        covered |= set(contents.figures)
