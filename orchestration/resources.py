"""Resources: only settings, which build a plain object."""

import dagster as dg
from pydantic import Field

from figtrace.store.home import Home


class HomeResource(dg.ConfigurableResource[Home]):
    """The home. A field left unset is taken from its `figtrace.toml`."""

    path: str = Field(description="The home's folder.")
    profile: str | None = Field(
        default=None, description="The size of data sets: demo, small or paper."
    )
    ocr: str | None = Field(default=None, description="The OCR engine: rapidocr or easyocr.")
    jobs: int | None = Field(default=None, description="How many files are parsed at once.")

    def create_resource(self, context: dg.InitResourceContext) -> Home:
        return self.build()

    def build(self) -> Home:
        overrides = {"profile": self.profile, "reading.ocr": self.ocr, "workers.jobs": self.jobs}
        return Home.create(self.path, overrides)
