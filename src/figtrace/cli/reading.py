"""The settings of a command that reads diagrams without a home."""

from pathlib import Path

from figtrace.settings import Settings, load_settings


def reading_settings(
    file: Path | None,
    ocr: str | None,
    reader: str | None,
    endpoint: str | None,
    model: str | None,
    jobs: int | None = None,
) -> Settings:
    vision = {"reader": reader, "vision.endpoint": endpoint, "vision.model": model}
    settings = load_settings(file, {"workers.jobs": jobs, "reading.ocr": ocr, **vision})
    settings.check_reader()
    return settings
