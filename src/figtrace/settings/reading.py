"""Settings of the diagram reader."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from figtrace.settings.section import Section


class ReadingSettings(Section):
    ocr: Literal["rapidocr", "easyocr"] = Field("rapidocr", description="The OCR engine.")
    easyocr_languages: tuple[str, ...] = Field(
        ("ch_sim", "en"), description="The languages that EasyOCR loads."
    )
    easyocr_models: Path | None = Field(
        None, description="A folder of EasyOCR weights. Unset, EasyOCR downloads its own."
    )
