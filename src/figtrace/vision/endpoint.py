"""One chat completion over HTTP, with patience for a busy server. Only this file sees the key."""

import json
import os
import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx
import tenacity
from pydantic import BaseModel, Field, ValidationError

from figtrace.settings.vision import VisionSettings
from figtrace.vision.errors import ModelUnavailable, UnusableReply
from figtrace.vision.usage import Usage

PASSING_STATUSES = (408, 409, 429)  # and every 5xx
LONGEST_PAUSE = 120.0  # seconds; a server that asks for more is not coming back within this run
CONNECT_SECONDS = 10.0
QUOTED_CHARACTERS = 300
SHORTEST_SECRET = 8  # local servers take placeholders such as "x", which any reply may hold
_BACK_OFF = tenacity.wait_exponential(0.5, max=30) + tenacity.wait_random(0, 0.5)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_TOO_LARGE = ("exceed_context_size", "context_length", "context length", "content_policy")
# Parameters that not every server takes, each with the word by which its refusal names it.
_OPTIONAL = {
    "max_tokens": "max_completion_tokens",
    "temperature": "temperature",
    "response_format": "response_format",
}
_refused: dict[tuple[str, str | None], set[str]] = {}  # by address and model


class Completion(NamedTuple):
    content: str
    refusal: str
    finish_reason: str | None


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class _Passing(Exception):
    def __init__(self, what: str, pause: float | None = None) -> None:
        super().__init__(what)
        self.pause = pause


class Endpoint:
    def __init__(
        self, settings: VisionSettings, usage: Usage, heartbeat: Callable[[], None]
    ) -> None:
        self.settings, self.usage, self.heartbeat = settings, usage, heartbeat
        base = (settings.endpoint or "").rstrip("/").removesuffix("/chat/completions")
        self.address = f"{base}{'' if urlsplit(base).path else '/v1'}/chat/completions"
        self.refused = _refused.setdefault((self.address, settings.model), set())

    def complete(self, request: dict[str, Any]) -> Completion:
        """`request` holds `messages` and `response_format`."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_Passing),
            stop=tenacity.stop_after_attempt(self.settings.retries + 1),
            wait=_pause,
            before_sleep=self._count_retry,
            reraise=True,
        )
        try:
            response = retrying(self._attempt, request)
        except _Passing as error:
            tries = f"vision.retries is {self.settings.retries}"
            raise self._unavailable(f"{error}; {tries}") from None
        tokens, (choice, *_) = response.usage or _Tokens(), response.choices
        self.usage.requests += 1
        self.usage.prompt_tokens += tokens.prompt_tokens or 0
        self.usage.completion_tokens += tokens.completion_tokens or 0
        content, refusal = choice.message.content or "", choice.message.refusal or ""
        return Completion(self._redacted(content), self._quoted(refusal), choice.finish_reason)

    def _count_retry(self, state: tenacity.RetryCallState) -> None:
        self.usage.retries += 1
        self.heartbeat()

    def _attempt(self, request: dict[str, Any]) -> _Response:
        body = self._body(request)
        reply = self._post(body)
        if reply.is_success:
            try:
                return _Response.model_validate_json(reply.content)
            except ValidationError:
                raise _Passing(f"gave no chat completion: {self._quoted(reply.text)}") from None
        status, text = reply.status_code, reply.text
        if status in (400, 422):
            # Sent first, `max_tokens` is what Ollama needs, and what OpenAI's refusal corrects.
            for name, word in _OPTIONAL.items():
                if name in body and word in text and not any(sign in text for sign in _TOO_LARGE):
                    self.refused.add(name)
                    return self._attempt(request)
        raise self._failure(reply)

    def _body(self, request: dict[str, Any]) -> dict[str, Any]:
        settings = self.settings
        limit = "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"
        body = {"model": settings.model, "temperature": settings.temperature, **request}
        kept = {name: value for name, value in body.items() if name not in self.refused}
        return kept | {limit: settings.max_tokens}

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        self.heartbeat()
        seconds, key = self.settings.timeout_seconds, self._key()
        headers = {"Content-Type": "application/json"}
        try:
            return httpx.post(
                self.address,
                content=json.dumps(body),
                headers=headers | ({"Authorization": f"Bearer {key}"} if key else {}),
                timeout=httpx.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)),
                verify=_certificates(),
                # What is meant for this machine must not go out through a proxy.
                trust_env=urlsplit(self.address).hostname not in _LOOPBACK,
            )
        except httpx.ReadTimeout:
            raise _Passing(f"gave no reply: vision.timeout_seconds is {seconds:g}") from None
        except httpx.RequestError as error:
            raise _Passing(f"cannot be reached: {self._quoted(str(error))}") from None

    def _failure(self, reply: httpx.Response) -> Exception:
        status, text = reply.status_code, reply.text
        if status in (401, 403):  # their messages quote parts of the key
            state = "was refused" if self._key() else "is not set"
            return self._unavailable(
                f"answered {status}: the key in {self.settings.key_variable} {state}"
            )
        said = f"answered {status}: {self._quoted(_message_in(text))}"
        if status == 413 or (status == 400 and any(sign in text for sign in _TOO_LARGE)):
            return UnusableReply(f"the server {said}")
        if (status in PASSING_STATUSES or status >= 500) and "insufficient_quota" not in text:
            pause = _asked_pause(reply.headers)
            if pause is None or pause <= LONGEST_PAUSE:
                return _Passing(said, pause)
            said += f" (it asks for a pause of {pause:,.0f} seconds)"
        return self._unavailable(said)

    def _unavailable(self, what: str) -> ModelUnavailable:
        return ModelUnavailable(f"the model server at {self.address} {what}")

    def _key(self) -> str:
        key = os.environ.get(self.settings.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):  # httpx would quote it in its error
            raise ModelUnavailable(f"{self.settings.key_variable} holds characters that no key has")
        return key

    def _redacted(self, text: str) -> str:
        key = self._key()
        return text.replace(key, "[key]") if len(key) >= SHORTEST_SECRET else text

    def _quoted(self, text: str) -> str:
        """One short line that is safe to print."""
        line = " ".join(self._redacted(text).split())[:QUOTED_CHARACTERS]
        return "".join(filter(str.isprintable, line))


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _message_in(text: str) -> str:
    try:
        return str(json.loads(text)["error"]["message"])
    except (ValueError, LookupError, TypeError):
        return text


def _asked_pause(headers: httpx.Headers) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return None


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.pause if isinstance(error, _Passing) else None
    return _BACK_OFF(state) if asked is None else max(0.0, asked)
