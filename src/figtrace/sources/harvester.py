"""Harvesting a search or a list of ids into a home's inbox."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from figtrace.settings.harvest import SourceName
from figtrace.sources.arxiv import Arxiv
from figtrace.sources.collector import Collector, Outcome, left_out
from figtrace.sources.cursors import Cursor, Progress
from figtrace.sources.errors import HarvestStopped, NoFile
from figtrace.sources.identifiers import split_version
from figtrace.sources.ieee import Ieee
from figtrace.sources.listing import Search, Source
from figtrace.sources.openalex import OpenAlex
from figtrace.sources.record import PaperRecord
from figtrace.sources.web import Web
from figtrace.store.home import Home

_SOURCES: dict[str, Callable[[Web], Source]] = {"arxiv": Arxiv, "openalex": OpenAlex, "ieee": Ieee}


@dataclass(frozen=True)
class Harvester:
    """Both methods raise `HarvestStopped`, or `UsageError` for a request that is refused.

    An `unattended` harvest leaves a service alone once it has blocked this home. One by hand
    fetches again a file that was deleted from the inbox and is not among `taken_in`, the papers
    that the home holds or was told to remove.
    """

    home: Home
    source: SourceName
    say: Callable[[str], None] = lambda line: None
    unattended: bool = False
    taken_in: Collection[str | None] = ()

    def search(self, search: Search) -> Iterator[Outcome]:
        """The limit counts held and failed papers too, so that a repeat fetches nothing more."""
        cursor = Cursor(self.home, self.source, search)
        progress, seen = cursor.read(), set[str]()
        if progress.position:
            self.say("Resuming where this search was stopped.")
        with self._opened() as (source, collector):
            counted, stale_pages = progress.counted, 0
            while True:
                page = source.page(search, progress.position)
                fresh = [listing for listing in page.listings if listing.record.name not in seen]
                seen.update(listing.record.name for listing in fresh)
                for listing in fresh:
                    yield (outcome := collector.collect(listing))
                    counted += outcome.fate != "skipped"
                    if counted == search.limit:
                        break
                if counted == search.limit or page.following is None:
                    break
                # New papers push old ones on to the next page, but not for page after page.
                stale_pages = 0 if fresh else stale_pages + 1
                if stale_pages > 3:
                    cursor.forget()
                    raise HarvestStopped("the service sends the same results for every page")
                cursor.write(progress := Progress(position=page.following, counted=counted))
            cursor.forget()

    def ids(self, ids: Sequence[str]) -> Iterator[Outcome]:
        with self._opened() as (source, collector):
            for wanted, listing in source.look_up(ids):
                if listing:
                    yield collector.collect(listing)
                    continue
                bare, version = split_version(wanted) if self.source == "arxiv" else (wanted, None)
                record = PaperRecord(source=self.source, source_id=bare, version=version)
                outcome = left_out(record, "failed", "not_found", f"{wanted} is not known there")
                collector.catalogue.add(outcome.record)
                yield outcome

    def _is_lost(self, record: PaperRecord) -> bool:
        waits_in_inbox = (self.home.path / str(record.file)).exists()
        return not (self.unattended or waits_in_inbox or record.paper_id in self.taken_in)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Source, Collector]]:
        web = Web(self.home, self.source, self.say, self.unattended)
        with web.http:
            source = _SOURCES[self.source](web)
            try:
                yield source, Collector(self.home, source, self._is_lost)
            except NoFile as error:  # a redirect of the API itself, which was not followed
                raise HarvestStopped(str(error)) from None
        web.block(self.source).lift()
