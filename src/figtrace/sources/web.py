"""Where a harvest's requests go, how fast, and with which key."""

import ipaddress
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple

import httpx

from figtrace.settings import UsageError
from figtrace.settings.harvest import ServiceSettings, SourceName
from figtrace.sources.blocks import Block
from figtrace.sources.client import Client
from figtrace.sources.errors import NoFile
from figtrace.sources.pace import Pace
from figtrace.store.home import Home

# arXiv tolerates four PDFs and then a second's rest, and publishers get the same courtesy.
SECONDS_BETWEEN_FILES = 1.0
_NO_PROXY = dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]"))


class _Service(NamedTuple):
    name: str
    domain: str
    seconds_between: float
    key_parameter: str = ""
    key_variable: str = ""


_SERVICES = {
    "arxiv": _Service("arXiv", "arxiv.org", 3.0),
    "openalex": _Service("OpenAlex", "openalex.org", 0.1, "api_key", "OPENALEX_API_KEY"),
    "ieee": _Service("IEEE Xplore", "ieee.org", 0.2, "apikey", "IEEE_API_KEY"),
}


class Web:
    """A source with a `base_url` sends every request there, even those for other services."""

    def __init__(
        self, home: Home, source: SourceName, say: Callable[[str], None], unattended: bool = False
    ) -> None:
        self._unattended = unattended
        self.home, self.settings, self.say = home, home.settings.harvest, say
        self._own: ServiceSettings = getattr(self.settings, source)
        self.mirror = self._own.base_url and self._own.base_url.rstrip("/")
        self.http = httpx.Client(
            headers={"User-Agent": f"figtrace/{version('figtrace')}"},
            timeout=self.settings.timeout_seconds,
            limits=httpx.Limits(max_keepalive_connections=0),  # arXiv allows one connection in all
            mounts=_NO_PROXY,
        )

    def address(self, usual_base: str, path: str) -> str:
        return (self.mirror or usual_base) + path

    def service(self, source: SourceName) -> Client:
        service, settings = _SERVICES[source], getattr(self.settings, source)
        mirror = httpx.URL(self.mirror or f"https://{service.domain}")
        if is_within(mirror, service.domain):
            name, gap = service.name, max(service.seconds_between, settings.seconds_between or 0)
            file_gap = SECONDS_BETWEEN_FILES
        else:
            name, chosen = f"{service.name} at {mirror.netloc.decode()}", self._own.seconds_between
            gap = service.seconds_between if chosen is None else chosen
            file_gap = min(gap, SECONDS_BETWEEN_FILES)
        quota = self.settings.ieee.calls_a_day if source == "ieee" else None
        pace = Pace(self.home, name, {"api": gap, "files": file_gap}, quota)
        key = self._key(source)
        back_off = gap if self.mirror else max(gap, SECONDS_BETWEEN_FILES)
        block = self.block(source)
        return Client(
            name, self.http, pace, self.settings, back_off, self.check, self.say, key, block
        )

    def block(self, source: SourceName) -> Block:
        return Block(self.home, source, self._unattended)

    def publisher(self, url: httpx.URL) -> Client:
        """For a file that a service links to. It gets no key."""
        self.check(url)
        chosen = self._own.seconds_between if self.mirror else None
        gap = SECONDS_BETWEEN_FILES if chosen is None else chosen
        pace = Pace(self.home, url.host, {"files": gap})
        return Client(url.host, self.http, pace, self.settings, gap, self.check, self.say)

    def check(self, url: httpx.URL) -> None:
        """Links and redirects are strangers' words, so not every one is followed."""
        if self.mirror:
            base = httpx.URL(self.mirror)
            if (url.scheme, url.netloc) != (base.scheme, base.netloc):
                raise NoFile("not_followed", f"a link to {url.host} leads away from the base URL")
        elif is_within(url, "ieeexplore.ieee.org"):
            raise NoFile("not_followed", "IEEE Xplore's site may not be scraped")
        elif url.scheme not in ("http", "https") or not url.host or _is_private(url.host):
            raise NoFile("not_followed", f"{url.scheme}://{url.host} is not on the public web")

    def key_variable(self, source: SourceName) -> str:
        return getattr(self.settings, source).key_variable or _SERVICES[source].key_variable

    def _key(self, source: SourceName) -> dict[str, str]:
        service, variable = _SERVICES[source], self.key_variable(source)
        if not service.key_parameter:
            return {}
        if key := os.environ.get(variable, "").strip():
            return {service.key_parameter: key}
        if self.mirror:
            return {}
        raise UsageError(f"{service.name} needs a key: put it in the variable {variable}")


def is_within(url: httpx.URL, domain: str) -> bool:
    return f".{url.host.rstrip('.')}".endswith(f".{domain}")


def _is_private(host: str) -> bool:
    with suppress(OSError, ValueError):  # behind a proxy, no name may resolve here
        found = socket.getaddrinfo(host, None)
        return not all(ipaddress.ip_address(entry[4][0]).is_global for entry in found)
    return False
