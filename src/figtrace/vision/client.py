"""Asking a model for one JSON object: validated, asked again with its error, and cached."""

import base64
import json
import re
from collections.abc import Callable
from io import BytesIO
from typing import Any, TypeVar

from PIL import Image
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from figtrace.documents.pixels import Picture
from figtrace.settings.vision import VisionSettings
from figtrace.vision.cache import CachedReply
from figtrace.vision.endpoint import Completion, Endpoint
from figtrace.vision.errors import UnusableReply
from figtrace.vision.usage import Usage

ERRORS_SHOWN = 5
_THINKING = re.compile(r"\A.*</think>", re.S)


class Reply(BaseModel):
    """The base of every reply. With no defaults in it, its schema suits OpenAI's strict mode."""

    model_config = ConfigDict(
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        json_schema_extra={"additionalProperties": False},
    )


Wanted = TypeVar("Wanted", bound=Reply)


class VisionModel:
    """`usage` counts all that this object was asked."""

    def __init__(
        self, settings: VisionSettings, heartbeat: Callable[[], None] = lambda: None
    ) -> None:
        self.settings, self.usage = settings.require("this reader"), Usage()
        self._endpoint = Endpoint(settings, self.usage, heartbeat)

    def ask(self, prompt: str, wanted: type[Wanted], picture: Picture | None = None) -> Wanted:
        """Raises `UnusableReply`, or `ModelUnavailable`. Neither is cached."""
        request = self._request(prompt, wanted, picture)
        cached = CachedReply(self.settings, request)
        if (content := cached.read()) is not None:
            try:
                reply = wanted.model_validate_json(content)
            except ValidationError:
                pass  # accepted under older rules, or damaged
            else:
                self.usage.cached += 1
                return reply
        try:
            reply = self._negotiate(request, wanted)
        except UnusableReply:
            self.usage.failures += 1
            raise
        cached.write(reply.model_dump_json())
        return reply

    def _negotiate(self, request: dict[str, Any], wanted: type[Wanted]) -> Wanted:
        follow_up: list[dict[str, str]] = []
        for attempt in range(self.settings.repairs + 1):
            self.usage.repairs += bool(attempt)
            messages = request["messages"] + follow_up
            completion = self._endpoint.complete(request | {"messages": messages})
            if completion.refusal or completion.finish_reason == "content_filter":
                raise UnusableReply(f"the model refused: {completion.refusal or 'content filter'}")
            try:
                return _parsed(completion, wanted)
            except ValueError as error:
                fault = str(error)
            # Only the last try is shown, and a runaway one only in part, to fit a small context.
            cut = completion.finish_reason == "length"
            shown = completion.content[:500] if cut else completion.content
            follow_up = [
                {"role": "assistant", "content": shown or "(nothing)"},
                {"role": "user", "content": f"That reply is unusable: {fault}. {_again(cut)}"},
            ]
        limit = f" (vision.max_tokens is {self.settings.max_tokens:,})" if cut else ""
        raise UnusableReply(f"the model's last reply is unusable: {fault}{limit}")

    def _request(self, prompt: str, wanted: type[Reply], picture: Picture | None) -> dict[str, Any]:
        schema = _without_titles(wanted.model_json_schema())
        # Some servers ignore `response_format`, so the prompt gives the schema too.
        text = f"{prompt}\n\nReply with one JSON object that fits this schema:\n{compact(schema)}"
        parts: list[dict[str, Any]] = [{"type": "text", "text": text}]
        if picture is not None:
            address = _data_address(picture, self.settings.max_pixels)
            parts.insert(0, {"type": "image_url", "image_url": {"url": address}})
        named = {"name": wanted.__name__.strip("_"), "strict": True, "schema": schema}
        return {
            "messages": [{"role": "user", "content": parts}],
            "response_format": {"type": "json_schema", "json_schema": named},
        }


def compact(value: object) -> str:
    """JSON for a prompt: a paper's text stays inside quotes, and Chinese stays legible."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _again(cut: bool) -> str:
    return f"Reply again with the whole JSON object alone{', and more briefly' * cut}."


def _parsed(completion: Completion, wanted: type[Wanted]) -> Wanted:
    if completion.finish_reason == "length":
        raise ValueError("it was cut off at the token limit")
    # Without a grammar, models think aloud first, and put fences or a sentence round the object.
    text = _THINKING.sub("", completion.content)
    start, end = text.find("{"), text.rfind("}")
    if not 0 <= start < end:
        raise ValueError(f"it holds no JSON object, but reads {text.strip()[:100]!r}")
    try:
        return wanted.model_validate_json(text[start : end + 1])
    except ValidationError as error:
        raise ValueError("; ".join(map(_fault, error.errors()[:ERRORS_SHOWN]))) from None


def _fault(error: ErrorDetails) -> str:
    place, message = ".".join(map(str, error["loc"])), error["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


def _without_titles(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {key: _without_titles(value) for key, value in schema.items() if key != "title"}


def _data_address(picture: Picture, longest: int) -> str:
    image, png = Image.fromarray(picture), BytesIO()
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    image.save(png, "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
