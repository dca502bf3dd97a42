"""`figtrace harvest`."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from figtrace.cli.console import complain, counted
from figtrace.cli.options import HomeOption
from figtrace.settings import UsageError
from figtrace.settings.harvest import SourceName

if TYPE_CHECKING:
    from figtrace.sources.collector import Outcome

harvest = typer.Typer(
    no_args_is_help=True, help="Download papers into the home, for the next `figtrace run`."
)

_HELP: dict[SourceName, str] = {
    "arxiv": "Harvest from arXiv. A query reads like 'cat:cs.CV AND abs:pipeline'.",
    "openalex": "Harvest open papers of any publisher and language, through OpenAlex.\n\n"
    "Its key is taken from $OPENALEX_API_KEY.",
    "ieee": "Harvest open-access papers that IEEE Xplore lists, for non-commercial use.\n\n"
    "Its key is taken from $IEEE_API_KEY. OpenAlex finds the PDFs, with $OPENALEX_API_KEY.",
}


def _day_option(meaning: str) -> typer.models.OptionInfo:
    return typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help=f"{meaning}, as 2026-01-31.")


def _command(source: SourceName) -> Callable[..., None]:
    def command(
        query: Annotated[
            str | None, typer.Option(metavar="Q", help="A search, in the service's own syntax.")
        ] = None,
        filters: Annotated[
            str | None,
            typer.Option(
                "--filter", metavar="F", help="Such as language:zh.", hidden=source != "openalex"
            ),
        ] = None,
        since: Annotated[datetime | None, _day_option("The first day")] = None,
        until: Annotated[datetime | None, _day_option("The last day")] = None,
        limit: Annotated[
            int | None, typer.Option(min=1, metavar="N", help="Only the newest N papers.")
        ] = None,
        typed_ids: Annotated[
            list[str] | None, typer.Option("--id", metavar="ID", help="A paper. May be repeated.")
        ] = None,
        id_list: Annotated[
            Path | None, typer.Option("--ids", metavar="FILE", help="A list of ids: text or CSV.")
        ] = None,
        base_url: Annotated[
            str | None, typer.Option(metavar="URL", help="A mirror, which gets every request.")
        ] = None,
        home: HomeOption = None,
    ) -> None:
        from figtrace.papers.file_list import read_file_list
        from figtrace.sources.harvester import Harvester
        from figtrace.sources.id_lists import checked_ids, read_id_list
        from figtrace.sources.listing import Search
        from figtrace.store.home import Home, home_path

        ids = checked_ids(source, typed_ids or [])
        ids = list(dict.fromkeys(ids + (read_id_list(source, id_list) if id_list else [])))
        query = query and " ".join(query.split())
        if filters and source != "openalex":
            raise UsageError("only OpenAlex takes --filter")
        if bool(ids) == bool(query or filters):
            raise UsageError("give either --query, or papers with --id or --ids")
        if ids and (since or until):
            raise UsageError("--since and --until go with --query, and not with ids")
        if since and until and since > until:
            raise UsageError("--since is after --until")
        opened = Home.create(home, {f"harvest.{source}.base_url": base_url})
        known = read_file_list(opened)
        taken_in = {file.paper_id for file in known.files + known.removed}
        harvester = Harvester(opened, source, complain, taken_in=taken_in)
        days = [moment.date() if moment else None for moment in (since, until)]
        search = Search(query, filters, days[0], days[1], limit)
        option = "" if opened.path == home_path() else f" --home {shlex.quote(str(opened.path))}"
        _follow(harvester.ids(ids[:limit]) if ids else harvester.search(search), option)

    return command


def _follow(outcomes: Iterable["Outcome"], home_option: str) -> None:
    from figtrace.sources.errors import HarvestStopped

    fates, reasons, stopped = Counter[str](), Counter[str](), None
    try:
        for fate, record in outcomes:
            fates[fate] += 1
            if fate == "added":
                title = "".join(filter(str.isprintable, record.title))
                print(f"added {record.file}  {title}", flush=True)
            elif fate == "failed":
                complain(f"failed: {record.name}: {record.message} [{record.reason}]")
            elif fate == "skipped":
                reasons[str(record.reason)] += 1
    except HarvestStopped as error:
        stopped = error
    why = ", ".join(f"{reason} {count:,}" for reason, count in reasons.most_common())
    print(
        f"Added {counted(fates['added'], 'paper')}; {fates['held']:,} held already, "
        f"{fates['skipped']:,} skipped{f' ({why})' * bool(why)}, {fates['failed']:,} failed."
    )
    if fates["added"]:
        print(f"Read them: figtrace run --select papers{home_option}")
    if stopped:
        complain(f"stopped: {stopped}. The same command resumes the harvest.")
    if stopped or fates["failed"]:
        raise typer.Exit(1)


for _source, _help in _HELP.items():
    harvest.command(_source, help=_help)(_command(_source))
