"""`figtrace evaluate`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from figtrace.cli.console import complain, progress_bars
from figtrace.cli.options import EndpointOption, HomeOption, JobsOption, ModelOption, OcrOption
from figtrace.cli.tables import print_table

if TYPE_CHECKING:
    from figtrace.evaluation.gold import GoldSet
    from figtrace.evaluation.results import Results
    from figtrace.store.home import Home


def evaluate(
    gold: Annotated[
        Path | None,
        typer.Argument(
            metavar="[GOLD]",
            help="A folder of gold.  [default: the home's gold/, its annotations', or the samples]",
        ),
    ] = None,
    reader: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="local, hybrid, vlm, hybrid:MODEL, vlm:MODEL or gold. May be repeated; the "
            "first one's graphs go into Table 2.  [default: local; with a model, also hybrid, vlm]",
        ),
    ] = None,
    answerer: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="offline, vlm or vlm:MODEL.  [default: the model, if one is set]"
        ),
    ] = None,
    papers: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the PDFs of label files are.")
    ] = None,
    endpoint: EndpointOption = None,
    model: ModelOption = None,
    home: HomeOption = None,
    jobs: JobsOption = None,
    ocr: OcrOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all results as JSON.")] = False,
) -> None:
    """Score readers and answers against gold, as in SciVSG's two tables."""
    from figtrace.evaluation.contenders import contenders
    from figtrace.evaluation.gold import gold_of_home
    from figtrace.store.home import Home
    from figtrace.vision.errors import ModelUnavailable

    overrides = {
        "evaluation.gold": gold,
        "evaluation.readers": reader or None,
        "evaluation.answerer": answerer,
        "evaluation.papers": papers,
        "vision.endpoint": endpoint,
        "vision.model": model,
        "workers.jobs": jobs,
        "reading.ocr": ocr,
    }
    planned = Home.open(home, overrides)  # a wrong call is refused before a home is made
    reading = len(contenders(planned.settings).readers.keys() - {"gold"})
    gold_set = gold_of_home(planned)
    opened = Home.create(home, overrides)
    try:
        results = _score(opened, gold_set, reading)
    except ModelUnavailable as error:
        complain(f"error: {error}. The replies so far are cached.")
        raise typer.Exit(1) from error
    if as_json:
        print(results.model_dump_json())
    else:
        _print_results(results)
    _keep(opened, gold_set, results, complain if as_json else print)


def _score(home: "Home", gold: "GoldSet", readers: int) -> "Results":
    from figtrace.evaluation.reader_table import score_readers
    from figtrace.evaluation.results import answer_in, read_in, results_of

    with progress_bars() as bars:
        bar = bars.add_task("reading", total=readers * len(gold.cases))
        readings = read_in(home, gold, lambda case: bars.advance(bar))
        bar = bars.add_task("answering", total=len(gold.cases))
        ablation = answer_in(home, gold, readings, lambda case: bars.advance(bar))
    return results_of(home, gold, score_readers(gold, readings, home.settings.evaluation), ablation)


def _keep(home: "Home", gold: "GoldSet", results: "Results", say: Callable[[str], None]) -> None:
    from figtrace.evaluation.recording import record
    from figtrace.report.evaluation import evaluation_section
    from figtrace.report.of_home import keep_section, write_home_report
    from figtrace.settings.passwords import without_passwords
    from figtrace.store.publish import ChecksFailed
    from figtrace.store.tracking import tracking_uri

    keep_section(home, evaluation_section(results))
    try:
        published = record(home, gold, results)
    except ChecksFailed as error:
        complain(f"error: the results are kept, but the database cannot be published: {error}")
        raise typer.Exit(1) from error
    for warning in published.warnings:
        say(warning)
    say(f"Report:   {write_home_report(home)}")
    say(f"Database: {home.database}")
    say(f"MLflow:   {without_passwords(tracking_uri(home))}")


def _print_results(results: "Results") -> None:
    from figtrace.report.evaluation import averages_table, readers_table, summary, usage_table

    print(summary(results), end="\n\n")
    answers = [averages_table(results.ablation)] if results.questions else []
    for table in (readers_table(results), *answers, *usage_table(results)):
        print_table(table)
    for result in results.readers:
        for name, reason in result.unread.items():
            print(f"{result.reader} read nothing in {name}: {reason}")
