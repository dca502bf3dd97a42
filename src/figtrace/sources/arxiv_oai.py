"""What only arXiv's OAI-PMH knows of a paper: its licence, and which versions are withdrawn."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

import httpx

from figtrace.sources.arxiv_feed import parse_xml
from figtrace.sources.client import Client
from figtrace.sources.errors import GaveUp, NoFile, TryAgain
from figtrace.sources.listing import one_line
from figtrace.sources.record import PaperRecord

FAILURES_BEFORE_GIVING_UP = 2  # papers in a row; each further try would cost three seconds
_FORMAT_REFUSED = ("cannotDisseminateFormat", "badArgument")


class Terms(NamedTuple):
    licence: str | None
    withdrawn: bool


class Oai:
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._formats, self._failures = ["arXivRaw", "arXiv"], 0

    def terms(self, record: PaperRecord) -> Terms | None:
        """None where it cannot be asked, which is no failure of the paper."""
        if self._failures >= FAILURES_BEFORE_GIVING_UP:
            return None
        try:
            root = self._record(record.source_id)
        except (GaveUp, NoFile) as error:
            self._failures += 1
            if self._failures == FAILURES_BEFORE_GIVING_UP:
                self._client.say(f"Licences stay unknown in this harvest: {error}")
            return None
        self._failures = 0
        return None if root.find("{*}error") is not None else _terms(root, record.version)

    def _record(self, paper: str) -> Element:
        """Only `arXivRaw` lists versions, and a mirror may lack it."""
        for name in self._formats:
            asked = {
                "verb": "GetRecord",
                "metadataPrefix": name,
                "identifier": f"oai:arXiv.org:{paper}",
            }
            retries = min(2, self._client.settings.retries)
            root = self._client.get(self._address, asked, self._read, retries=retries)
            if not any(error.get("code") in _FORMAT_REFUSED for error in root.findall("{*}error")):
                self._formats.sort(key=name.__ne__)
                return root
        raise NoFile("no_licence", f"{self._client.name} refuses both formats of OAI-PMH")

    def _read(self, reply: httpx.Response) -> Element:
        if not reply.is_success:
            raise NoFile("no_licence", f"{self._client.name} answered {reply.status_code} at /oai")
        root = parse_xml(reply.read())
        if not root.tag.endswith("OAI-PMH"):
            raise TryAgain("sent a reply that is not OAI-PMH")
        return root


def _terms(root: Element, version: str | None) -> Terms:
    versions = {tag.get("version"): tag for tag in root.iterfind(".//{*}version")}
    latest = next(reversed(versions), None)
    own = versions.get(version or latest)
    # The licence is that of the latest version, and says nothing of an earlier one.
    earlier = own is not None and own is not versions[latest]
    licence = None if earlier else one_line(root.findtext(".//{*}license")) or None
    return Terms(licence, own is not None and "I" in own.findtext("{*}source_type", ""))
