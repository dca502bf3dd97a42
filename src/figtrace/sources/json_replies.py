"""Replies in JSON, as OpenAlex and IEEE Xplore give them."""

from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from figtrace.settings import UsageError
from figtrace.sources.client import Client
from figtrace.sources.errors import HarvestStopped, TryAgain


class Reply(BaseModel):
    """Almost any field can be null, which here means its default."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value is not None}


Wanted = TypeVar("Wanted", bound=Reply)


def read_json(
    reply: httpx.Response, wanted: type[Wanted], client: Client, key_variable: str
) -> Wanted:
    content, status = reply.read(), reply.status_code
    if status == 401:
        state = "was refused" if client.key else "is not set"
        raise UsageError(f"{client.name} answered 401: the key in {key_variable} {state}")
    if status == 400:
        raise UsageError(f"{client.name} refuses the request: {client.quoted(reply.text)}")
    if not reply.is_success:
        raise HarvestStopped(f"{client.name} answered {status}")
    try:
        return wanted.model_validate_json(content)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the whole"
        raise TryAgain(f"sent an unusable reply ({where}: {fault['msg']})") from None
