"""What asking a model cost, and what came of it."""

from pydantic import BaseModel


class Usage(BaseModel):
    requests: int = 0  # that the model replied to, repairs included
    cached: int = 0  # replies taken from the cache, which cost nothing
    retries: int = 0  # requests that were repeated because the server was busy or away
    repairs: int = 0  # replies that were asked for again, with their error
    failures: int = 0  # prompts that got no usable reply in the end
    prompt_tokens: int = 0
    completion_tokens: int = 0
    dropped_claims: int = 0  # not borne out by their source, and so never stored

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count + getattr(other, name) for name, count in self})

    def __bool__(self) -> bool:
        return any(count for _, count in self)

    def __str__(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in self)
