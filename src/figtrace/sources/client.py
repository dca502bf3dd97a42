"""Requests to one service: paced, repeated while it is busy, and never after a block."""

import logging
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from itertools import count
from typing import TypeVar

import httpx

from figtrace.settings.harvest import HarvestSettings
from figtrace.sources.blocks import Block
from figtrace.sources.errors import Blocked, GaveUp, NoFile, TryAgain
from figtrace.sources.pace import Pace

BUSY_STATUSES = (406, 408, 429)  # and every 5xx; arXiv throttles with 406 too
LONGEST_BACK_OFF = 120.0
LONGEST_PAUSE = 2 * 86_400.0  # more is a server's mistake, which would lock the home out
MOST_REDIRECTS = 8
_KEY_IN_ADDRESS = re.compile(r"(api_?key=)[^&\s\"']+")

Result = TypeVar("Result")
Parameters = Mapping[str, str | int]


def _hide_keys(record: logging.LogRecord) -> bool:
    """httpx logs each address, and both services that have keys take them there."""
    record.msg, record.args = _KEY_IN_ADDRESS.sub(r"\1[key]", record.getMessage()), ()
    return True


logging.getLogger("httpx").addFilter(_hide_keys)


@dataclass
class Client:
    name: str
    http: httpx.Client
    pace: Pace
    settings: HarvestSettings
    back_off: float  # the first pause, which doubles
    check_redirect: Callable[[httpx.URL], None]
    say: Callable[[str], None]
    key: dict[str, str] = field(default_factory=dict, repr=False)  # as a parameter
    block: Block | None = None  # a publisher's is not remembered

    def get(
        self,
        address: str,
        parameters: Parameters,
        read: Callable[[httpx.Response], Result],
        *,
        lane: str = "api",
        retries: int | None = None,
    ) -> Result:
        """What `read` makes of the reply, which is a success or a 4xx. It may raise `TryAgain`."""
        if self.block:
            self.block.respect()
        url = httpx.URL(address)
        if query := {**parameters, **self.key}:
            url = url.copy_merge_params(query)
        tries, redirects = count(), count()
        while True:
            with self.pace.turn(lane):
                try:
                    with self.http.stream("GET", url) as reply:
                        if reply.next_request is None:
                            self._refuse_failures(reply)
                            return read(reply)
                        url = reply.next_request.url
                except (httpx.RequestError, TryAgain) as error:
                    self._back_off(error, next(tries), retries)
                    continue
            if next(redirects) == MOST_REDIRECTS:
                raise NoFile("redirected", f"{self.name} redirects without end")
            self.check_redirect(url)

    def quoted(self, text: str) -> str:
        """A server's words as one short line, which is safe to print and to store."""
        for key in self.key.values():
            text = text.replace(key, "[key]")
        line = " ".join(_KEY_IN_ADDRESS.sub(r"\1[key]", text).split())
        return "".join(filter(str.isprintable, line))[:300]

    def _refuse_failures(self, reply: httpx.Response) -> None:
        status = reply.status_code
        # IEEE's gateway says "too many" with a 403.
        over_quota = "_OVER_" in reply.headers.get("x-mashery-error-code", "")
        if status in BUSY_STATUSES or status >= 500 or over_quota:
            what = f"answered {status}{' (over its quota)' * over_quota}"
            raise TryAgain(what, _pause_asked_for(reply.headers))
        if status == 403:
            whom = "this key or machine" if self.key else "this machine"
            cause = f"{self.name} answered 403: it has blocked {whom}; ask it why"
            if self.block:
                self.block.remember(cause)
            raise Blocked(cause)

    def _back_off(self, error: Exception, failed_before: int, retries: int | None) -> None:
        if isinstance(error, TryAgain):
            what, asked = self.quoted(str(error)), error.pause
        else:
            what, asked = f"gave no whole reply ({self.quoted(str(error)) or 'timed out'})", None
        if asked is not None:
            self.pace.hold(asked)
        if failed_before >= (self.settings.retries if retries is None else retries):
            raise GaveUp(f"{self.name} {what}, at try {failed_before + 1}") from None
        longest = min(LONGEST_BACK_OFF, self.settings.max_wait_seconds)
        pause = max(asked or 0, min(self.back_off * 2**failed_before, longest))
        self.pace.hold(pause)
        self.say(f"{self.name} {what}; pausing for {pause:,.0f} s")


def _pause_asked_for(headers: httpx.Headers) -> float | None:
    asked = headers.get("retry-after", "").strip()
    # OpenAlex gives the time until its budget is renewed, even when only asked too fast.
    if not asked and not re.search("[1-9]", headers.get("x-ratelimit-remaining", "")):
        asked = headers.get("x-ratelimit-reset", "")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked):
        return min(float(asked), LONGEST_PAUSE)
    with suppress(ValueError):
        return min(parsedate_to_datetime(asked).timestamp() - time.time(), LONGEST_PAUSE)
    return None
