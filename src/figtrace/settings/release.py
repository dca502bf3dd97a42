"""The table `[release]`: who releases the benchmark, and what of each paper it may hold."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from figtrace.settings.section import Section

_LICENCE = re.compile(
    r"cc-by(-nc)?(-sa|-nd)?(-[1-4]\.[05])?|cc0|public-domain|apache-2\.0|mit|own|closed"
)


def _licence_code(given: str) -> str:
    code = re.sub(r"[\s_]+", "-", given.strip().lower()).replace("cc0-1.0", "cc0")
    if not _LICENCE.fullmatch(code):
        raise ValueError(
            "should be a licence such as cc-by-4.0, cc-by-nc-sa-4.0, cc0, public-domain, "
            "apache-2.0 or mit; or own, where you hold the rights; or closed"
        )
    return code


def _open_licence(code: str) -> str:
    if code == "closed":
        raise ValueError("a closed paper is never released; state its licence in [release.papers]")
    return code


LicenceCode = Annotated[str, AfterValidator(_licence_code)]
OpenLicence = Annotated[LicenceCode, AfterValidator(_open_licence)]


class StatedPaper(Section):
    """A licence alone may stand for the whole table."""

    licence: LicenceCode
    title: str | None = None
    authors: tuple[str, ...] | None = None
    url: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_licence(cls, given: Any) -> Any:
        return {"licence": given} if isinstance(given, str) else given


class ReleaseSettings(Section):
    name: str = Field(
        "SciVSG-style diagram benchmark", pattern=r"^[^\pC\pZ]\PC*$", description="Its title."
    )
    creator: str | None = Field(None, description="The lab or person that releases it.")
    url: str | None = Field(None, pattern=r"^https?://\S+$", description="Where it will be found.")
    licence: OpenLicence | None = Field(
        None, description="Of the annotations, and of the papers that are stated as own."
    )
    allowed: tuple[OpenLicence, ...] = Field(
        ("cc-by", "cc-by-sa", "cc0", "public-domain", "apache-2.0", "mit", "own"),
        description="The licences under which a paper's pictures and text go in.",
    )
    papers: dict[str, StatedPaper] = Field(
        {}, description="Papers' licences, by file name, paper_id or a pattern of names or paths."
    )
    machine_read: bool | None = Field(
        None,
        description="Whether diagrams without gold go in as the reader read them. Unset, only "
        "while there is no gold at all.",
    )
