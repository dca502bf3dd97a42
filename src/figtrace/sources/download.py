"""Fetching one file, and making sure that it is a whole PDF within the size limit."""

import re
from pathlib import Path

import httpx

from figtrace.sources.arrivals import ends_as_pdf
from figtrace.sources.client import Client
from figtrace.sources.errors import NoFile

_PDF_START = re.compile(rb"[^<]{0,1024}%PDF-")  # a web page may well mention the signature
_START_BYTES = 2048


def download_pdf(
    client: Client, address: str, target: Path, max_bytes: int, retries: int | None = None
) -> None:
    too_large = NoFile("too_large", f"the file is larger than limits.max_bytes ({max_bytes:,})")

    def save(reply: httpx.Response) -> None:
        if not reply.is_success:
            raise NoFile("no_pdf", f"{client.name} answered {reply.status_code} for the PDF")
        declared = reply.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > max_bytes:
            raise too_large
        chunks = reply.iter_bytes(1 << 16)
        start = next(chunks, b"")
        if not _PDF_START.match(start[:_START_BYTES]):
            kind = client.quoted(reply.headers.get("content-type", "something"))
            raise NoFile("not_pdf", f"{client.name} sent {kind} that is not a PDF")
        with target.open("wb") as file:
            file.write(start)
            while file.tell() <= max_bytes and (chunk := next(chunks, b"")):
                file.write(chunk)
            if file.tell() > max_bytes:
                raise too_large
        if not ends_as_pdf(target):
            raise NoFile("truncated", f"the PDF from {client.name} is cut short")

    client.get(address, {}, save, lane="files", retries=retries)
