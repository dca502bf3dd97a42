"""The base of every table in `figtrace.toml`."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # A misspelt setting is an error, never a silent default.
    model_config = ConfigDict(frozen=True, extra="forbid")
