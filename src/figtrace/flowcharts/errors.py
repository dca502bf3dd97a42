"""What stops the generator."""

from figtrace.settings import UsageError


class FlowchartError(UsageError):
    """The settings, vocabulary, font or folder will not do. The message says what to change."""


class ChecksFailed(RuntimeError):
    """The balanced questions broke a check, so they were not published."""
