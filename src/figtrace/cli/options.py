"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from figtrace.settings import Profile
from figtrace.settings.vision import ReaderKind

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home", metavar="DIR", help="The home.  [default: $FIGTRACE_HOME, or ./figtrace-home]"
    ),
]
ProfileOption = Annotated[
    Profile | None,
    typer.Option("--profile", help="The size of data sets and models.  [default: demo]"),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes.  [default: one a core]"),
]
OcrOption = Annotated[
    Literal["rapidocr", "easyocr"] | None,
    typer.Option("--ocr", help="The OCR engine.  [default: rapidocr]"),
]
ReaderOption = Annotated[
    ReaderKind | None,
    typer.Option("--reader", help="Who reads diagrams; two need a model.  [default: local]"),
]
EndpointOption = Annotated[
    str | None,
    typer.Option(
        "--endpoint",
        metavar="URL",
        help="An OpenAI-compatible server. Its key is taken from $FIGTRACE_API_KEY.",
    ),
]
ModelOption = Annotated[
    str | None, typer.Option("--model", metavar="NAME", help="A vision-language model there.")
]
SettingsOption = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="A figtrace.toml to follow.")
]
