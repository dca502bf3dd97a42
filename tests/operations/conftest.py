"""One undisturbed run of the group `papers`, which every disturbed one must end up equal to."""

import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from typer.testing import CliRunner

from figtrace.cli import app
from figtrace.store.database import open_database
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256
from figtrace.store.tables import declared_tables
from tests.orchestration.building import build, metadata

LABELS = {
    "first": ("Tokenizer", "Encoder", "Classifier"),
    "second": ("Sampler", "Filter", "Counter"),
    "third": ("Crusher", "Furnace", "Mould"),
}


@pytest.fixture(scope="session")
def inputs(tmp_path_factory, write_paper):
    folder = tmp_path_factory.mktemp("inputs")
    for name, labels in LABELS.items():
        write_paper(folder / f"{name}.pdf", labels)
    return folder


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory, inputs):
    home = tmp_path_factory.mktemp("undisturbed")
    assert metadata(build(home, inputs))["database"]["dagster/row_count"].value > 0
    return home


@pytest.fixture
def home(undisturbed, tmp_path):
    return shutil.copytree(undisturbed, tmp_path / "home")


@pytest.fixture
def new_home(undisturbed, tmp_path):
    """It knows only which rows have passed the checks, which spares it seconds on the same rows."""
    shutil.copytree(undisturbed / "store" / "checks", tmp_path / "new" / "store" / "checks")
    return tmp_path / "new"


@pytest.fixture(scope="session")
def is_undisturbed(undisturbed):
    """Asserts that a home has the same rows in every table, and the same pictures."""

    def contents(home):
        with open_database(Home.open(home)) as database:
            rows = {t: database.sql(f"FROM {t} ORDER BY ALL").fetchall() for t in declared_tables()}
            pictures = database.sql("SELECT picture FROM figures ORDER BY ALL").fetchall()
        return rows | {"pictures": [file_sha256(home / picture) for (picture,) in pictures]}

    expected = contents(undisturbed)

    def compare(home):
        assert contents(home) == expected
        return True

    return compare


@pytest.fixture
def start_run():
    """Starts the real command. Whatever is left of it is killed after the test."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "figtrace.cli", "run", "-j", "1", *map(str, arguments)]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen(command, text=True, **pipes))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def command():
    """A command in this process. A `UsageError` is raised, where `main` would exit with 2."""
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
