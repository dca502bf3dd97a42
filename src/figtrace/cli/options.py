"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home", metavar="DIR", help="The home.  [default: $FIGTRACE_HOME, or ./figtrace-home]"
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes.  [default: one a core]"),
]
OcrOption = Annotated[
    Literal["rapidocr", "easyocr"] | None,
    typer.Option("--ocr", help="The OCR engine.  [default: rapidocr]"),
]
SettingsOption = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="A figtrace.toml to follow.")
]
