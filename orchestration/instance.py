"""The home's own Dagster instance, which `figtrace run` and `figtrace ui` share."""

from pathlib import Path

from figtrace.settings import bundled
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home


def instance_folder(home: Home) -> Path:
    folder = home.path / "dagster"
    if not (folder / "dagster.yaml").exists():
        template = bundled("orchestration", "dagster.yaml")
        write_atomically(folder / "dagster.yaml", template.read_bytes())
    return folder
