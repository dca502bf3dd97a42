"""One listed paper's way into the home: held already, screened out, downloaded or failed."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from figtrace.sources.catalogue import Catalogue
from figtrace.sources.errors import GaveUp, NoFile
from figtrace.sources.listing import Listing, Source
from figtrace.sources.record import PaperRecord
from figtrace.sources.screening import broken_licence_rule, broken_rule
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

# Two papers in a row that exhaust their tries mean trouble with the service, not with them.
MOST_UNREACHABLE_IN_A_ROW = 2
_NO_FAULT = ("withdrawn", "no_open_pdf")


class Outcome(NamedTuple):
    fate: Literal["added", "held", "skipped", "failed"]
    record: PaperRecord


class Collector:
    def __init__(self, home: Home, source: Source, is_lost: Callable[[PaperRecord], bool]) -> None:
        self._home, self._source, self._is_lost = home, source, is_lost
        self.catalogue, self._rules = Catalogue(home), home.settings.harvest.screen
        self._unreachable = 0

    def collect(self, listing: Listing) -> Outcome:
        # Two harvests that meet the same paper must not both download it.
        with self._home.lock(f"harvest-{listing.record.source}"):
            self.catalogue.catch_up()
            outcome = self._held(listing) or self._fetched(listing)
            self.catalogue.add(outcome.record)
        return outcome

    def _held(self, listing: Listing) -> Outcome | None:
        for record in self.catalogue.versions_of(listing.record):
            if not self._is_lost(record) and (
                not listing.pinned or record.version == listing.record.version
            ):
                if not record.licence_checked:
                    self._source.complete(again := Listing(record))
                    record = again.record
                return Outcome("held", record)
        return self._duplicate(listing.record, self.catalogue.twin_of(listing.record))

    def _duplicate(self, record: PaperRecord, twin: PaperRecord | None) -> Outcome | None:
        if twin is None or self._is_lost(twin):
            return None
        return Outcome("held", record.changed(reason="duplicate", message=f"it is {twin.name}"))

    def _fetched(self, listing: Listing) -> Outcome:
        rejected = listing.unavailable or broken_rule(listing, self._rules)
        if not rejected:
            self._source.complete(listing)
            if twin := self._duplicate(listing.record, self.catalogue.twin_of(listing.record)):
                return twin
            rejected = (
                listing.unavailable
                or broken_rule(listing, self._rules)
                or broken_licence_rule(listing, self._rules)
            )
        if rejected:
            return left_out(listing.record, "skipped", *rejected)
        (folder := self._home.inbox / listing.record.source).mkdir(parents=True, exist_ok=True)
        draft = folder / ".download.tmp"  # one name, so that killed harvests leave one at most
        try:
            record = self._source.download(listing, draft)
            self._unreachable = 0
            return self._kept(record, draft)
        except NoFile as error:
            fate: Literal["skipped", "failed"] = (
                "skipped" if error.reason in _NO_FAULT else "failed"
            )
            return left_out(listing.record, fate, error.reason, str(error))
        except GaveUp as error:
            self._unreachable += 1
            if self._unreachable >= MOST_UNREACHABLE_IN_A_ROW:
                raise
            return left_out(listing.record, "failed", "unreachable", str(error))
        finally:
            draft.unlink(missing_ok=True)

    def _kept(self, record: PaperRecord, draft: Path) -> Outcome:
        paper = file_sha256(draft)
        if twin := self._duplicate(record, self.catalogue.harvested.get(paper)):
            return twin
        stem = record.source_id + (record.version or "") * (record.source == "arxiv")
        target = draft.with_name(re.sub(r"^\.|[^\w.-]", "_", stem, flags=re.A)[:100] + ".pdf")
        draft.replace(target)
        file = target.relative_to(self._home.path).as_posix()
        return Outcome("added", record.changed(status="harvested", paper_id=paper, file=file))


def left_out(
    record: PaperRecord, fate: Literal["skipped", "failed"], reason: str, message: str
) -> Outcome:
    return Outcome(fate, record.changed(status=fate, reason=reason, message=message))
