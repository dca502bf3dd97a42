"""The `figtrace` command. Each subcommand has a file, and imports what is heavy when it runs.

Exit status: 0 done, 1 some inputs or checks failed, 2 wrong call (raise `UsageError`).
"""

import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from figtrace.cli.annotate import annotate
from figtrace.cli.ask import ask
from figtrace.cli.clean import clean
from figtrace.cli.console import complain
from figtrace.cli.curate import curate
from figtrace.cli.doctor import doctor
from figtrace.cli.evaluate import evaluate
from figtrace.cli.export import export
from figtrace.cli.flowcharts import flowcharts
from figtrace.cli.harvest import harvest
from figtrace.cli.parse import parse
from figtrace.cli.remove import remove
from figtrace.cli.run import run
from figtrace.cli.sql import sql
from figtrace.cli.train import train
from figtrace.cli.ui import ui
from figtrace.cli.worker import worker
from figtrace.settings import UsageError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: list[Callable[..., None]] = [
    *(run, ui, parse, ask, sql, curate, flowcharts, train, evaluate, export),
    *(doctor, remove, clean, worker),
]
for command in COMMANDS:
    app.command()(command)
app.add_typer(harvest, name="harvest")
app.add_typer(annotate, name="annotate")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"figtrace {version('figtrace')}")
        raise typer.Exit


@app.callback()
def _figtrace(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Turn the diagrams in scientific papers into graphs with traceable evidence."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A Chinese file name must not crash a terminal that cannot show it.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        app(prog_name="figtrace")
    except UsageError as error:
        complain(f"error: {error}")
        sys.exit(2)
    except OSError as error:  # a full disk, or a folder that may not be written
        complain(f"error: {error}")
        sys.exit(1)
