"""What one check found."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    subject: str
    status: Literal["ok", "note", "problem"]
    detail: str
    remedy: str | None = None


def ok(subject: str, detail: str) -> Finding:
    return Finding(subject, "ok", detail)


def note(subject: str, detail: str, remedy: str) -> Finding:
    """Worth knowing, but in no run's way."""
    return Finding(subject, "note", detail, remedy)


def problem(subject: str, detail: str, remedy: str) -> Finding:
    return Finding(subject, "problem", detail, remedy)


def one_line(error: BaseException) -> str:
    return "; ".join(line.strip() for line in str(error).splitlines() if line.strip())
