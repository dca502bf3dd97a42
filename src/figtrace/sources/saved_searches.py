"""Harvesting the days of a search that `figtrace.toml` holds."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta

from figtrace.sources.collector import Outcome
from figtrace.sources.harvester import Harvester
from figtrace.sources.listing import Search
from figtrace.store.home import Home


def harvest_days(
    home: Home, name: str, last: date, days: int, say: Callable[[str], None]
) -> Iterator[tuple[date, list[Outcome]]]:
    """The `days` up to `last`, oldest first, each with what became of its papers."""
    saved = home.settings.harvest.searches[name]
    harvester = Harvester(home, saved.source, say, unattended=True)
    days = min(days, (last - saved.since).days + 1)
    window = [last - timedelta(back) for back in reversed(range(days))]
    # IEEE filters by year alone, so one search of its small quota serves all the days.
    spans = (
        [(day, last) for day in window[:1]]
        if saved.source == "ieee"
        else zip(window, window, strict=True)
    )
    for since, until in spans:
        search = Search(saved.query, saved.filter, since, until, saved.limit)
        yield until, list(harvester.search(search))
