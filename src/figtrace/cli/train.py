"""`figtrace train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from figtrace.cli.options import HomeOption, ProfileOption
from figtrace.cli.run import run
from figtrace.cli.tables import print_table
from figtrace.settings import UsageError

if TYPE_CHECKING:
    from figtrace.store.home import Home


def train(
    models: Annotated[
        list[str] | None,
        typer.Argument(metavar="[MODEL...]", help="text, image, graph, reader.  [default: all]"),
    ] = None,
    home: HomeOption = None,
    profile: ProfileOption = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="A data set from `figtrace flowcharts`.  [default: the home's]"
        ),
    ] = None,
    trained: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Only register this baseline, trained elsewhere."),
    ] = None,
) -> None:
    """Train the FlowchartQA baselines, and register them and the reader in MLflow.

    A training that was killed goes on from its checkpoint, and a finished one is not done again.
    """
    from figtrace.flowcharts.of_home import data_set_path
    from figtrace.models.examples import fingerprint
    from figtrace.store.home import Home

    if trained and models:
        raise UsageError("--trained takes no MODEL: its folder says which model it is")
    names = _names(models or [])
    opened = Home.open(home, {"profile": profile})
    folder = (data or data_set_path(opened)).absolute()
    if data or trained:
        fingerprint(folder)  # a wrong folder is refused before a home is made
        _outside_dagster(Home.create(home, {"profile": profile}), names, folder, trained)
    else:
        assets = ["flowcharts", *(f"{name}_model" for name in names), "model_scores"]
        run(home=home, select=assets, profile=profile)
    _print_results(opened, folder)


def _names(given: list[str]) -> list[Any]:
    from figtrace.doctor.install import how_to_get
    from figtrace.models.outcome import ModelName

    known = get_args(ModelName)
    names = [name.removeprefix("figtrace-") for name in given] or list(known)
    if unknown := [name for name in names if name not in known]:
        raise UsageError(f"{unknown[0]}: no such model; they are {', '.join(known)}")
    if set(names) != {"reader"} and not find_spec("accelerate"):
        raise UsageError(
            f"only `figtrace train reader` works without torch; for the baselines, "
            f"{how_to_get('train')}"
        )
    return names


def _outside_dagster(home: "Home", names: list[Any], data: Path, trained: Path | None) -> None:
    from figtrace.models.recording import adopt, make_model

    made = (make_model(home, name, data, lambda line: print(line, flush=True)) for name in names)
    for model in [adopt(home, trained.absolute(), data)] if trained else made:
        print(f"{model.uri}, {model.verdict}", flush=True)


def _print_results(home: "Home", data: Path) -> None:
    from figtrace.models.comparison import table_2
    from figtrace.models.examples import fingerprint
    from figtrace.models.registry import newest_on
    from figtrace.report.section import Table

    table = table_2([model.outcome for model in newest_on(home, fingerprint(data))])
    print_table(Table(title="\nPer cent of the test split right", **table._asdict()))
