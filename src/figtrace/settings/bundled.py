"""Files that ship beside the library: the Dagster code location, `sql/` and `samples/`."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def bundled(*parts: str) -> Path:
    """A path below the checkout's root, or below the wheel's copy of it."""
    checkout = _PACKAGE.parents[1]
    in_checkout = _PACKAGE.parent.name == "src" and (checkout / "workspace.yaml").is_file()
    return (checkout if in_checkout else _PACKAGE / "code_location").joinpath(*parts)
