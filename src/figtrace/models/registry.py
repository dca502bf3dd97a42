"""A finished model into its MLflow run and the registry, and back out."""

import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple, get_args

from mlflow import MlflowClient
from mlflow.entities.model_registry import ModelVersion

from figtrace.models.champion import accuracy_tag, challenge, holder_of
from figtrace.models.comparison import table_2, template_plots
from figtrace.models.examples import IMAGE_COLUMNS, Split
from figtrace.models.outcome import OUTCOME, ModelName, Outcome, read_outcome
from figtrace.models.packaging import model_card, package
from figtrace.models.scores import CATEGORIES, OVERALL
from figtrace.store.home import Home
from figtrace.store.tracking import TrackedRun, mlflow_client

KEY, FINGERPRINT, VERDICT = "figtrace.key", "data_fingerprint", "verdict"
EXAMPLE_ROWS = 2


class Registered(NamedTuple):
    name: str
    version: int
    champion: bool
    verdict: str  # of its challenge, when it was new
    run_id: str
    run_url: str
    outcome: Outcome

    @property
    def uri(self) -> str:
        return f"models:/{self.name}/{self.version}"


def registered_name(name: ModelName) -> str:
    return f"figtrace-{name}"


def register(
    home: Home, run: TrackedRun, outcome: Outcome, key: str, weights: Path | None, data: Path
) -> None:
    """`key` stands for all that the model was made from. `weights` is a baseline's folder."""
    client, name = run.client, registered_name(outcome.name)
    _log_results(run, outcome)
    examples = list(islice(Split(data, "test", IMAGE_COLUMNS), EXAMPLE_ROWS))
    with tempfile.TemporaryDirectory() as folder:
        package(outcome, weights, examples, Path(folder, "model"))
        client.log_artifacts(run.id, str(Path(folder, "model")), "model")
    card = model_card(outcome)
    tags = {
        FINGERPRINT: outcome.fingerprint,
        accuracy_tag(outcome): repr(outcome.validation[OVERALL].accuracy),
    }
    source = f"{client.get_run(run.id).info.artifact_uri}/model"
    with home.lock(f"register-{outcome.name}"):
        if not client.search_registered_models(f"name = '{name}'"):
            client.create_registered_model(name, description=card.split("\n\n")[1])
        version = client.create_model_version(name, source, run.id, tags, description=card)
        verdict = challenge(client, version, outcome, data)
        # The key comes last: a run that is killed before it is registered afresh.
        for tag, value in ((VERDICT, verdict), (KEY, key)):
            client.set_model_version_tag(name, version.version, tag, value)


def find(home: Home, name: ModelName, tag: str, value: str) -> Registered | None:
    """The newest finished version with this tag."""
    client = mlflow_client(home)
    versions = client.search_model_versions(f"name = '{registered_name(name)}'")
    wanted = [one for one in versions if one.tags.get(tag) == value and KEY in one.tags]
    if not wanted:
        return None
    return _described(home, client, max(wanted, key=lambda one: int(one.version)))


def newest_on(home: Home, fingerprint: str) -> list[Registered]:
    """Each model's newest version from this data set."""
    found = (find(home, name, FINGERPRINT, fingerprint) for name in get_args(ModelName))
    return [one for one in found if one]


def _described(home: Home, client: MlflowClient, version: ModelVersion) -> Registered:
    run_id, holder = str(version.run_id), holder_of(client, version.name)
    with tempfile.TemporaryDirectory() as folder:
        client.download_artifacts(run_id, OUTCOME, folder)
        outcome = read_outcome(Path(folder))
    experiment = client.get_run(run_id).info.experiment_id
    return Registered(
        name=version.name,
        version=int(version.version),
        champion=holder is not None and int(holder.version) == int(version.version),
        verdict=version.tags[VERDICT],
        run_id=run_id,
        run_url=f"{home.settings.mlflow.mlflow_ui}/#/experiments/{experiment}/runs/{run_id}",
        outcome=outcome,
    )


def _log_results(run: TrackedRun, outcome: Outcome) -> None:
    metrics = {"questions_seen": outcome.questions_seen, "training_seconds": outcome.seconds}
    for split, scores in (("validation", outcome.validation), ("test", outcome.test)):
        for category in scores.keys() & set(CATEGORIES):
            metrics |= {f"{split}/{category}/{field}": value for field, value in scores[category]}
    run.log_metrics(metrics, outcome.checks[-1].step if outcome.checks else 0)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, OUTCOME).write_text(outcome.model_dump_json(indent=1), "utf-8")
        Path(folder, "table_2.md").write_text(table_2([outcome]).markdown(), "utf-8")
        for category, png in template_plots([outcome]).items():
            Path(folder, f"{category}.png").write_bytes(png)
        run.client.log_artifacts(run.id, folder)
