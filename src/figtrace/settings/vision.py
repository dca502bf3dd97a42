"""Settings of a vision-language model."""

import re
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from figtrace.settings.errors import UsageError
from figtrace.settings.section import Section

ReaderKind = Literal["local", "hybrid", "vlm"]


class VisionSettings(Section):
    endpoint: str | None = Field(
        None,
        description="The base address of an OpenAI-compatible server, such as "
        "http://localhost:8080/v1. Unset, nothing leaves the machine.",
    )
    model: str | None = Field(None, description="The model's name on that server.")
    key_variable: str = Field(
        "FIGTRACE_API_KEY", description="The name of the environment variable that holds the key."
    )
    max_tokens: int = Field(8192, gt=0, description="The longest reply.")
    temperature: float = Field(0.0, ge=0, le=2, description="Left out where a server refuses it.")
    max_pixels: int = Field(1600, ge=64, description="The longer side of a picture, as sent.")
    repairs: int = Field(
        2, ge=0, description="How often an unusable reply is asked for again, with its error."
    )
    retries: int = Field(
        5, ge=0, description="How often a request is repeated while the server is busy or away."
    )
    timeout_seconds: float = Field(300.0, gt=0, description="The longest wait for one reply.")
    cache: Path | None = Field(
        None, description="The folder of cached replies. Unset, figtrace/replies in your cache."
    )

    @property
    def is_set(self) -> bool:
        return bool(self.endpoint and self.model)

    def require(self, purpose: str) -> Self:
        if not self.is_set:
            raise UsageError(
                f"{purpose} needs a model: give --endpoint and --model, or set vision.endpoint "
                "and vision.model in figtrace.toml"
            )
        return self

    @property
    def behaviour(self) -> dict[str, object]:
        """The settings that results depend on."""
        names = {"endpoint", "model", "max_tokens", "temperature", "max_pixels", "repairs"}
        return self.model_dump(include=names)

    # Checked on the whole table, because the message about one field would repeat its value.
    @model_validator(mode="after")
    def _holds_no_key(self) -> Self:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.key_variable):
            raise ValueError("key_variable is the name of a variable in capitals, never the key")
        if self.endpoint is not None:
            address = urlsplit(self.endpoint)
            if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
                raise ValueError("endpoint should look like http://localhost:8080/v1")
            if "@" in address.netloc or address.query or address.fragment:
                raise ValueError(
                    "endpoint may hold no password or query, since it is shown and stored; "
                    f"put the key in the environment variable {self.key_variable}"
                )
        return self
