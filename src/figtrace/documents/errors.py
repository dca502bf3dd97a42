"""The one error for a file that cannot be used."""

from pathlib import Path

from figtrace.settings.limits import Limits

DISK_FULL = "disk_full"


class BadInput(Exception):
    """`cause` is a short code for tables, and the message is for people.

    Causes: unreadable, empty, truncated, encrypted, not_pdf, not_image, damaged, too_large.
    """

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(cause, message)  # both, so that it can be pickled
        self.cause = cause
        self.message = message

    def __str__(self) -> str:
        return self.message


def over_limit(what: str, setting: str, limit: int) -> BadInput:
    return BadInput("too_large", f"{what}, and limits.{setting} is {limit:,}")


def file_ends(path: Path, limits: Limits, length: int = 4096) -> tuple[bytes, bytes]:
    """The first and last bytes of a file, once it is known to be neither empty nor too large."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            head = file.read(length)
            file.seek(max(0, size - length))
            tail = file.read(length)
    except OSError as error:
        raise BadInput("unreadable", f"the file cannot be read: {error.strerror}") from error
    if not size:
        raise BadInput("empty", "the file is empty")
    if size > limits.max_bytes:
        raise over_limit(f"the file has {size:,} bytes", "max_bytes", limits.max_bytes)
    return head, tail
