"""Text files that people write."""

import codecs
from pathlib import Path

from figtrace.settings.errors import UsageError

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from error
    if data.startswith(_WORKBOOKS):
        raise UsageError(f"{path}: is a workbook or an archive; save it as UTF-8 text")
    try:
        return decoded(data)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise UsageError(f"{path}: line {line} is not UTF-8 text; save it as UTF-8") from error


def decoded(data: bytes) -> str:
    """Windows editors and PowerShell put a byte order mark first."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig")
