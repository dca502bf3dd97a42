"""The one error for a wrong call."""


class UsageError(ValueError):
    """A wrong argument, setting or home. The message says what to change."""
