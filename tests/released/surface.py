"""All that programs may rely on, a line each. Run this file to add what is new to `surface.txt`.

It never takes a line out: what a release had, every later one has.
"""

import inspect
import sys
from pathlib import Path

import typer
from pydantic import BaseModel

import figtrace
from figtrace.cli import app
from figtrace.models.packaging import SIGNATURE
from figtrace.settings import bundled
from figtrace.store.engine import connect
from figtrace.store.tables import declared_tables

SNAPSHOT = Path(__file__).with_name("surface.txt")


def python_api():
    for name in figtrace.__all__:
        thing = getattr(figtrace, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            for place, argument in enumerate(inspect.signature(thing).parameters.values()):
                position = "" if argument.kind is argument.KEYWORD_ONLY else f" at {place}"
                required = " required" * (argument.default is argument.empty)
                yield f"python {name}({argument.name}){position}{required}"
        for field in getattr(thing, "model_fields", None) or getattr(thing, "_fields", ()):
            yield f"python {name}.{field}"


def commands(command, words="figtrace"):
    yield f"command {words}"
    for parameter in command.params:
        for flag in parameter.opts:
            yield f"command {words} {flag if flag.startswith('-') else flag.upper()}"
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{words} {name}")


def settings(table, prefix=""):
    for name, value in table:
        if isinstance(value, BaseModel):
            yield from settings(value, f"{prefix}{name}.")
        else:
            yield f"setting {prefix}{name}"


def assets():
    from orchestration.definitions import SPECS

    for spec in SPECS:
        yield f"asset {spec.group_name} {spec.key.to_user_string()}"


def columns():
    with connect() as database:
        for table in declared_tables().values():
            database.execute(table.statement)
        for views in sorted(bundled("sql", "views").glob("*.sql")):
            database.execute(views.read_text("utf-8"))
        query = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal"
        for table, column, kind in database.execute(query).fetchall():
            yield f"column {table}.{column} {kind}"
    for side in ("inputs", "outputs"):
        for name in getattr(SIGNATURE, side).input_names():
            yield f"model {side} {name}"


def surface():
    cli = commands(typer.main.get_command(app))
    return {*python_api(), *cli, *settings(figtrace.Settings()), *assets(), *columns()}


def snapshot():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


if __name__ == "__main__":
    sys.path.insert(0, str(bundled()))
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(snapshot() | surface())), "utf-8")
