"""The two ways in which asking a model fails."""

from figtrace.documents.errors import BadInput

UNAVAILABLE = "model"


class ModelUnavailable(BadInput):
    """The server is away or turns requests down. That is no verdict on the diagram."""

    def __init__(self, message: str) -> None:
        super().__init__(UNAVAILABLE, message)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.message,)


class UnusableReply(Exception):
    """The model was reached, and gave nothing valid for this diagram."""
