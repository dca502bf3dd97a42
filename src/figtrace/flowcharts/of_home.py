"""Where a home keeps its flowcharts."""

from pathlib import Path

from figtrace.store.home import Home


def data_set_path(home: Home) -> Path:
    """One for each profile, so that a demo never replaces hours of work."""
    return home.path / "flowcharts" / home.settings.profile
