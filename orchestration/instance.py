"""The home's own Dagster instance, which `figtrace run` and `figtrace ui` share."""

from pathlib import Path
from typing import Any

import yaml

from figtrace.cluster.servers import require_servers
from figtrace.settings import UsageError, bundled
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home

_FILE = "dagster.yaml"
_WRITTEN = "# figtrace writes this file anew at each start. Make your changes in ../dagster.yaml.\n"
_OLDER_STORAGE_KEYS = ("run_storage", "event_log_storage", "schedule_storage")


def instance_folder(home: Home) -> Path:
    """A cluster's is inside the embedded one, so that switching either way loses nothing."""
    folder = home.path / "dagster"
    if not (folder / _FILE).exists():
        write_atomically(folder / _FILE, bundled("orchestration", _FILE).read_bytes())
    if not home.settings.cluster.enabled:
        return folder
    require_servers(home.settings.cluster)
    config = cluster_config(_read(folder / _FILE), str(home.settings.cluster.dagster_uri()))
    write_atomically(folder / "cluster" / _FILE, _WRITTEN + yaml.safe_dump(config))
    return folder / "cluster"


def cluster_config(own: dict[str, Any], database: str) -> dict[str, Any]:
    config = _read(bundled("docker", _FILE))
    if own.keys() & {"run_queue", "run_coordinator"}:  # Dagster refuses two ways to limit runs
        del config["concurrency"]
    config |= {key: value for key, value in own.items() if key not in _OLDER_STORAGE_KEYS}
    return config | {"storage": {"postgres": {"postgres_url": database}}}


def _read(file: Path) -> dict[str, Any]:
    try:
        config = yaml.safe_load(file.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise UsageError(f"{file}: is not valid YAML; mend or delete it") from error
    if not isinstance(config, dict):
        raise UsageError(f"{file}: should hold Dagster's settings, by name; mend or delete it")
    return config
