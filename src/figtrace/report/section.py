"""A page that another asset group adds to the report."""

from typing import Literal

from pydantic import ConfigDict, Field

from figtrace.diagram import Record


class Table(Record):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str | int | float | None, ...], ...]
    note: str = ""


class Plot(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    title: str
    png: bytes
    note: str = ""
    wide: bool = False  # as after a click, from the start


class ReportSection(Record):
    """Plain text, tables and plots. `model_dump_json` stores it whole, in one file."""

    format: Literal[1] = 1
    name: str = Field(pattern=r"^[a-z][a-z0-9-]*$")  # the page is at #/section/<name>
    title: str
    text: str = ""  # a blank line starts a new paragraph
    blocks: tuple[Table | Plot, ...] = ()
