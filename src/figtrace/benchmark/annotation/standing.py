"""Where the annotation of a home stands."""

from collections import Counter
from dataclasses import dataclass

from figtrace.benchmark.adjudication.outcomes import Outcome, settle
from figtrace.benchmark.agreement.measures import Agreement, measure
from figtrace.benchmark.annotation.archive import Archive
from figtrace.benchmark.annotation.ledger import Finding, Ledger, read_ledger
from figtrace.diagram.gold import GoldDiagram
from figtrace.store.home import Home


@dataclass(frozen=True)
class Standing:
    ledger: Ledger
    agreement: Agreement
    outcomes: list[Outcome]

    @classmethod
    def of(cls, home: Home, archive: Archive) -> "Standing":
        ledger, settings = read_ledger(archive, home.settings.semantics), home.settings
        agreement = measure(ledger.submissions, settings.annotation)
        return cls(ledger, agreement, settle(ledger, settings))

    @property
    def simulated(self) -> bool:
        return self.ledger.archive.simulated

    @property
    def findings(self) -> list[Finding]:
        return [
            *self.ledger.findings,
            *(f for outcome in self.outcomes for f in outcome.findings()),
        ]

    @property
    def statuses(self) -> Counter[str]:
        return Counter(outcome.status for outcome in self.outcomes)

    @property
    def gold(self) -> list[GoldDiagram]:
        return [outcome.gold for outcome in self.outcomes if outcome.gold]
