"""The table `[harvest]`: the services, the rules that screen papers, and saved searches."""

import re
from datetime import date
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from figtrace.settings.schedules import Cron
from figtrace.settings.section import Section

SourceName = Literal["arxiv", "openalex", "ieee"]
Licence = Literal[
    "cc0",
    "cc-by",
    "cc-by-sa",
    "cc-by-nd",
    "cc-by-nc",
    "cc-by-nc-sa",
    "cc-by-nc-nd",
    "public-domain",
]
Count = Annotated[int, Field(ge=0, strict=True)]


def _with_plain_spaces(text: str) -> str:
    """Text copied from a web page has no-break spaces, which no service takes for spaces."""
    if not text.split():
        raise ValueError("should not be empty")
    return " ".join(text.split())


Text = Annotated[str, AfterValidator(_with_plain_spaces)]


def _not_a_number(value: object) -> object:
    if not isinstance(value, date) and not re.fullmatch(r"\d{4}-\d\d-\d\d", str(value)):
        raise ValueError("should be a date, such as 2026-01-31")  # a number would mean seconds
    return value


class ServiceSettings(Section):
    base_url: str | None = Field(None, description="A mirror, which then gets every request.")
    key_variable: str | None = Field(
        None, description="The environment variable with the key, if not the usual one."
    )
    seconds_between: float | None = Field(
        None, ge=0, le=3600, description="Between requests. Only a mirror may be asked faster."
    )
    page_size: int = Field(100, ge=1, description="Results in one reply, up to the service's most.")

    # Checked on the whole table, because the message about one field would repeat its value.
    @model_validator(mode="after")
    def _holds_no_key(self) -> Self:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.key_variable or "_"):
            raise ValueError("key_variable is the name of a variable in capitals, never the key")
        if self.base_url is not None:
            address = urlsplit(self.base_url)
            if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
                raise ValueError("base_url should look like http://localhost:8080")
            if re.search(r"[@?#\s]", self.base_url):
                raise ValueError("base_url may hold no password, query or space")
        return self


class OpenAlexSettings(ServiceSettings):
    cached_pdfs: bool = Field(
        True, description="Fall back on OpenAlex's own copy, which is charged to the key's budget."
    )


class IeeeSettings(ServiceSettings):
    calls_a_day: int = Field(200, gt=0, description="The key's quota.")


class ScreenSettings(Section):
    """No rule is on by default. Only `licences` rejects a paper whose metadata does not say."""

    any_words: tuple[Text, ...] = Field((), description="The title or abstract has one of these.")
    no_words: tuple[Text, ...] = Field((), description="The title and abstract have none of these.")
    categories: tuple[Text, ...] = Field((), description='arXiv\'s, such as "cs" or "cs.CV".')
    languages: tuple[Text, ...] = Field((), description='Codes such as "en" and "zh".')
    licences: tuple[Licence, ...] = Field((), description="The paper has one of these.")
    min_pages: Count = Field(0, description="By arXiv's comment, or the page numbers.")
    min_figures: Count = Field(0, description="By arXiv's comment.")
    min_citations: Count = Field(0, description="As OpenAlex or IEEE counts them.")


class SavedSearch(Section):
    source: SourceName = "arxiv"
    query: Text | None = Field(None, description="In the service's own syntax.")
    filter: Text | None = Field(None, description="OpenAlex's filters, such as language:zh.")
    since: Annotated[date, BeforeValidator(_not_a_number)] = Field(
        ge=date(1900, 1, 1), description="The first day that can be backfilled."
    )
    limit: int | None = Field(None, gt=0, strict=True, description="The most papers of one day.")
    cron: Cron = Field("0 6 * * *", description="When the latest days are harvested.")
    lookback_days: int = Field(
        7, ge=1, strict=True, description="The days that a tick covers: papers are listed late."
    )

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.filter and self.source != "openalex":
            raise ValueError("only OpenAlex takes a filter")
        if not self.query and not self.filter:
            raise ValueError("a saved search needs a query")
        return self


class HarvestSettings(Section):
    arxiv: ServiceSettings = ServiceSettings()
    openalex: OpenAlexSettings = OpenAlexSettings()
    ieee: IeeeSettings = IeeeSettings()
    screen: ScreenSettings = ScreenSettings()
    searches: dict[str, SavedSearch] = Field({}, description="Saved searches, by name.")
    retries: Count = Field(4, description="How often a request is repeated.")
    timeout_seconds: float = Field(60.0, gt=0, le=3600, description="The longest silence.")
    max_wait_seconds: float = Field(
        300.0, ge=0, description="Asked to wait longer, a harvest stops, to be resumed later."
    )

    @field_validator("searches")
    @classmethod
    def _names_suit_dagster(cls, searches: dict[str, SavedSearch]) -> dict[str, SavedSearch]:
        for name in searches:
            if not re.fullmatch(r"[A-Za-z0-9_]{1,60}", name):
                raise ValueError(f"the name {name!r} may have only A to Z, digits and underscores")
        return searches
