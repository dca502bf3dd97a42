"""Giving the files that failed another try."""

from pathlib import Path

from figtrace.papers.file_list import added_files
from figtrace.papers.intake import offer_files
from figtrace.store.home import Home
from figtrace.store.keys import key_of
from figtrace.store.manifest import editing_manifest, read_manifest

# These may be the machine's fault (a missing model or file), so every run tries again.
PASSING_CAUSES = ("error", "unreadable", "model")


def attempt_key(home: Home) -> str:
    """A failure stands for as long as this stays the same.

    Limits decide only whether a file fails, so changing one retries failures and no more.
    """
    workers, retries = home.settings.workers, read_manifest(home).retries
    return key_of(home.settings.limits, workers.max_seconds, workers.max_memory_mb, retries)


def retry_failures(home: Home) -> None:
    """The next run parses the failed papers again. They stay in `failures` until it has."""
    refused = [file for file in added_files(home) if not file.paper_id]
    offer_files(home, [(Path(f.path), f.origin) for f in refused if Path(f.path).is_file()])
    with editing_manifest(home) as manifest:
        manifest.retries += 1
