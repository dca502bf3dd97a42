"""The table `[schedules]`: what Dagster's daemon does by itself."""

import re
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, field_validator

from figtrace.settings.section import Section

_RANGES = ((0, 59), (0, 23), (1, 31), (1, 12), (0, 7))
_NAMES = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun"
_VALUE = rf"(\d+|{_NAMES})"
_PART = re.compile(rf"(\*|{_VALUE}(-{_VALUE})?)(/[1-9]\d*)?")


def _checked_cron(text: str) -> str:
    """Dagster would refuse a wrong one too, but only by failing to load everything."""
    fields = text.lower().split()
    if fields in (["@hourly"], ["@daily"], ["@weekly"], ["@monthly"]):
        return fields[0]
    if len(fields) != len(_RANGES) or not all(map(_is_cron_field, fields, _RANGES)):
        raise ValueError('should be minute, hour, day, month and weekday, such as "0 6 * * 1"')
    return " ".join(fields)


def _is_cron_field(field: str, bounds: tuple[int, int]) -> bool:
    numbers = map(int, re.findall(r"(?<![/\d])\d+", field))
    in_range = all(bounds[0] <= number <= bounds[1] for number in numbers)
    return in_range and all(map(_PART.fullmatch, field.split(",")))


Cron = Annotated[str, AfterValidator(_checked_cron)]


class ScheduleSettings(Section):
    flowcharts: Cron | None = Field(None, description="When to refresh the flowchart set.")
    models: Cron | None = Field(None, description="When to retrain.")
    release: Cron | None = Field(None, description="When to cut a release of the benchmark.")
    timezone: str = Field("UTC", description="Of every schedule, such as Asia/Shanghai.")
    sensors: bool = Field(True, description="Whether the two inboxes are watched.")
    sensor_seconds: int = Field(30, ge=1, description="How often they are looked at.")
    quiet_seconds: float = Field(
        15.0, gt=0, description="How long a file must lie unchanged before a sensor takes it."
    )

    @field_validator("timezone")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name != "UTC" and name not in available_timezones():
            raise ValueError("should be a name such as UTC, Europe/Paris or Asia/Shanghai")
        return name
