"""Reading `figtrace.toml`."""

import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from figtrace.settings.errors import UsageError
from figtrace.settings.harvest import SavedSearch
from figtrace.settings.section import Section
from figtrace.settings.settings import Settings
from figtrace.settings.text_files import read_text


def load_settings(
    path: Path | str | None = None, overrides: Mapping[str, object] | None = None
) -> Settings:
    """The defaults, then the file, then `overrides` such as `{"reading.ocr": "easyocr"}`.

    An override of None changes nothing. Paths in the file are relative to its folder.
    """
    values: dict[str, Any] = {}
    if path is not None:
        path = Path(path)
        from_file = _validated(_read_toml(path), f"{path}: ").model_dump(exclude_unset=True)
        values = _anchored(from_file, path.absolute().parent)
    for name, value in (overrides or {}).items():
        if value is not None:
            *tables, key = name.split(".")
            reduce(lambda outer, table: outer.setdefault(table, {}), tables, values)[key] = value
    return _validated(values, "")


def _read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: is not valid TOML: {error}") from error


def _anchored(value: Any, folder: Path) -> Any:
    if isinstance(value, dict):
        return {key: _anchored(inner, folder) for key, inner in value.items()}
    return folder / value.expanduser() if isinstance(value, Path) else value


def _validated(values: dict[str, Any], where: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise UsageError("\n".join(where + _explain(e) for e in error.errors())) from error


def _explain(error: ErrorDetails) -> str:
    name = ".".join(str(part) for part in error["loc"] if part != "[key]")
    if error["type"] == "extra_forbidden":
        known = _setting_names(Settings())
        if error["loc"][:2] == ("harvest", "searches"):
            known = [f"{name.rpartition('.')[0]}.{key}" for key in SavedSearch.model_fields]
        misplaced = [full for full in known if full.endswith(f".{error['loc'][-1]}")]
        close = misplaced or get_close_matches(name.lower(), known, n=1)
        return f"{name} is not a setting" + (f"; did you mean {close[0]}?" if close else "")
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "tuple_type":
        message = 'should be a list in brackets, such as ["one", "two"]'
    if error["type"] in ("model_type", "dict_type"):
        return f"{name} should be a table, under [{name}]"
    shown = "" if isinstance(error["input"], dict) else f" (it is {error['input']!r})"
    return f"{name}: {message}{shown}"


def _setting_names(section: Section) -> list[str]:
    names = []
    for table, value in section:
        keys = _setting_names(value) if isinstance(value, Section) else ()
        names += [table, *(f"{table}.{key}" for key in keys)]
    return names
