"""The one setting, and what is said when the servers do not fit it."""

import dagster as dg
import pytest
from typer.testing import CliRunner

from figtrace.cli import app
from figtrace.settings import UsageError, load_settings
from figtrace.store.home import Home
from figtrace.store.tracking import tracked_run
from orchestration.instance import cluster_config, instance_folder


def home_with(folder, settings):
    folder.mkdir(exist_ok=True)
    (folder / "figtrace.toml").write_text(settings)
    return Home.create(folder)


def test_switching_to_the_cluster_and_back_loses_nothing(servers, tmp_path):
    def visit(settings, job):
        folder = instance_folder(home_with(tmp_path / "home", settings))
        with dg.DagsterInstance.from_config(str(folder)) as instance:
            instance.add_run(dg.DagsterRun(job))
            names = sorted(run.job_name for run in instance.get_runs())
            return names, instance.get_settings("sensors"), type(instance.run_storage).__name__

    visit("", "before")
    own = tmp_path / "home" / "dagster" / "dagster.yaml"
    own.write_text(edited := own.read_text() + "sensors:  # mine\n  num_workers: 3\n")
    mine = {"num_workers": 3}
    assert visit(servers.settings(), "shared") == (["shared"], mine, "PostgresRunStorage")
    off = servers.settings(enabled="false")
    assert visit(off, "after") == (["after", "before"], mine, "SqliteRunStorage")
    assert visit(servers.settings(), "again")[0] == ["again", "shared"]
    assert own.read_text() == edited


def test_mlflow_is_kept_in_postgres_and_its_files_in_the_home(servers, tmp_path):
    home = home_with(tmp_path / "home", servers.settings())
    with tracked_run(home, "trial", {"seed": 1}, {}) as run:
        run.log_file(home.path / "figtrace.toml")
    assert run.client.tracking_uri == home.settings.cluster.mlflow_uri()
    assert run.client.get_run(run.id).data.params == {"seed": "1"}
    assert list(home.path.glob("mlflow-files/**/figtrace.toml"))
    assert not (home.path / "mlflow.db").exists()


def test_a_homes_own_storage_and_queue_do_not_clash_with_the_clusters():
    own = {"run_queue": {"max_concurrent_runs": 4}, "run_storage": {}, "storage": {"sqlite": {}}}
    config = cluster_config(own, "address")
    assert config["storage"] == {"postgres": {"postgres_url": "address"}}
    assert config.keys() & {"run_queue", "run_storage", "concurrency"} == {"run_queue"}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("PGPASSWORD", "put the password in the environment variable PGPASSWORD"),
        ("REDIS_PASSWORD", "in the environment variable REDIS_PASSWORD"),
        ("database", "createdb --owner figtrace test_"),
        ("redis", "start Redis"),
    ],
)
def test_a_server_that_does_not_fit_is_named(servers, tmp_path, monkeypatch, fault, words):
    postgres = servers.postgres + "_other" * (fault == "database")
    home = home_with(tmp_path / "home", servers.settings(postgres=f'"{postgres}"'))
    if fault.isupper():
        monkeypatch.setenv(fault, "wrong-s3cret")
    if fault == "redis":
        servers.redis_server.kill_family()
    with pytest.raises(UsageError, match=words) as refusal:
        instance_folder(home)
    doctor = CliRunner().invoke(app, ["doctor", "--home", str(home.path)])
    assert (doctor.exit_code, words in doctor.output) == (1, True)
    assert "s3cret" not in f"{refusal.value} {doctor.output}"


@pytest.mark.parametrize(
    ("name", "address", "words"),
    [
        ("postgres", "postgresql://me:s3cret@db/figtrace", "PGPASSWORD"),
        ("postgres", "postgresql://me@db/figtrace?password=s3cret", "PGPASSWORD"),
        ("postgres", "postgresql://me:s3cret/x@db/figtrace", "should look like"),
        ("postgres", "postgresql://db", "should look like"),
        ("redis", "redis://:s3cret@queue/0", "REDIS_PASSWORD"),
        ("redis", "redis://queue/first", "should look like"),
        ("redis", "amqp://queue", "should look like"),
    ],
)
def test_a_wrong_address_is_refused_without_being_repeated(name, address, words):
    with pytest.raises(UsageError, match=words) as refusal:
        load_settings(None, {f"cluster.{name}": address})
    assert "s3cret" not in str(refusal.value)


def test_mlflows_address_follows_the_setting():
    chosen = {"cluster.postgres": "postgres://me@db:6000/team?sslmode=require"}
    assert load_settings(None, chosen).cluster.mlflow_uri() is None
    enabled = load_settings(None, chosen | {"cluster.enabled": True}).cluster
    assert enabled.mlflow_uri() == "postgresql+psycopg2://me@db:6000/team_mlflow?sslmode=require"


@pytest.mark.parametrize(
    ("options", "words"), [([], "not a cluster's home"), (["--queue", "tpu"], "no such queue")]
)
def test_a_wrong_call_of_the_worker_is_refused(options, words):
    refusal = CliRunner().invoke(app, ["worker", *options]).exception
    assert isinstance(refusal, UsageError)
    assert words in str(refusal)
