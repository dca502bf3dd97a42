"""Resources: only settings, which build a plain object."""

from typing import Any

import dagster as dg
from pydantic import Field

from figtrace.store.home import Home


class VisionResource(dg.ConfigurableResource):
    """A vision-language model behind an OpenAI-compatible endpoint. It never holds the key.

    A field left unset is taken from the home's `figtrace.toml`.
    """

    endpoint: str | None = Field(default=None, description="Such as http://localhost:8080/v1.")
    model: str | None = Field(default=None, description="The model's name on that server.")
    key_variable: str | None = Field(
        default=None, description="The name of the environment variable that holds the key."
    )


class HomeResource(dg.ConfigurableResource[Home]):
    """The home. A field left unset is taken from its `figtrace.toml`."""

    path: str = Field(description="The home's folder.")
    profile: str | None = Field(
        default=None, description="The size of data sets: demo, small or paper."
    )
    ocr: str | None = Field(default=None, description="The OCR engine: rapidocr or easyocr.")
    jobs: int | None = Field(default=None, description="How many files are parsed at once.")
    reader: str | None = Field(default=None, description="The reader: local, hybrid or vlm.")
    vision: VisionResource

    def __init__(
        self, vision: VisionResource | dict[str, Any] | None = None, **fields: Any
    ) -> None:
        # Dagster gives a nested resource no default, and does not rebuild one from its dump.
        if not isinstance(vision, VisionResource):
            vision = VisionResource(**vision or {})
        super().__init__(vision=vision, **fields)

    def create_resource(self, context: dg.InitResourceContext) -> Home:
        return self.build()

    def build(self) -> Home:
        overrides = {"profile": self.profile, "reading.ocr": self.ocr, "workers.jobs": self.jobs}
        model = {f"vision.{name}": value for name, value in self.vision.model_dump().items()}
        return Home.create(self.path, overrides | model | {"reader": self.reader})
