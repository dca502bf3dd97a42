"""Training with no home, Dagster or MLflow: `python -m figtrace.models.baselines --help`."""

import argparse
import sys
from pathlib import Path
from typing import get_args

from figtrace.models.examples import fingerprint
from figtrace.models.outcome import OUTCOME, Check, Job
from figtrace.settings import Profile, UsageError, load_settings
from figtrace.settings.training import Kind, Recipe


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m figtrace.models.baselines",
        description="Trains one baseline, and prints each validation check as a line of JSON.",
    )
    parser.add_argument("model", choices=get_args(Kind))
    parser.add_argument("--data", type=Path, required=True, help="a flowchart data set's folder")
    parser.add_argument("--out", type=Path, required=True, help="for the checkpoint and the model")
    parser.add_argument("--profile", choices=get_args(Profile))
    parser.add_argument("--settings", type=Path, help="a figtrace.toml")
    parser.add_argument("--micro-batch", type=int, help="questions on a device at once")
    parser.add_argument("--recipe", type=Recipe.model_validate_json, help=argparse.SUPPRESS)
    given = parser.parse_args()
    from figtrace.models.baselines.training import train

    if (given.out / OUTCOME).exists():
        raise UsageError(f"{given.out}: holds a finished training; choose another folder")
    overrides = {"profile": given.profile, "training.micro_batch": given.micro_batch}
    settings = load_settings(given.settings, overrides)
    recipe = given.recipe or settings.training.recipe(settings.profile, given.model)
    job = Job(kind=given.model, recipe=recipe, fingerprint=fingerprint(given.data))
    train(job, given.data, given.out, settings.training.micro_batch, _print)


def _print(check: Check) -> None:
    print(check.model_dump_json(), flush=True)


if __name__ == "__main__":
    try:
        main()
    except UsageError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
