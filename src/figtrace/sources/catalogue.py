"""Every paper that a harvest has met: a journal, in which a paper's last line counts."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from figtrace.sources.record import PaperRecord
from figtrace.store.home import Home

__all__ = ["Catalogue", "PaperRecord", "paper_records", "screened_out"]

SHORTEST_TELLING_TITLE = 12  # letters: "Introduction" and "Editorial" name many papers


def paper_records(home: Home) -> dict[str, PaperRecord]:
    """The harvested papers, by the SHA-256 of their files."""
    return Catalogue(home).harvested


def screened_out(home: Home) -> dict[str, int]:
    """How many papers were met and not added, by reason, the commonest first."""
    reasons = Counter(record.reason or "" for record in Catalogue(home).left_out.values())
    return dict(reasons.most_common())


class Catalogue:
    def __init__(self, home: Home) -> None:
        self.harvested: dict[str, PaperRecord] = {}
        self.left_out: dict[str, PaperRecord] = {}  # by name
        self._home, self._file, self._read_to = home, home.store / "harvest" / "catalogue.jsonl", 0
        self._by_identity = defaultdict[str, set[str]](set)
        self.catch_up()

    def records(self) -> list[PaperRecord]:
        return [*self.harvested.values(), *self.left_out.values()]

    def versions_of(self, record: PaperRecord) -> list[PaperRecord]:
        """Those harvested from the same source, under the same id."""
        return [self.harvested[paper] for paper in sorted(self._by_identity.get(record.name, ()))]

    def twin_of(self, record: PaperRecord) -> PaperRecord | None:
        """The same work, harvested from another source."""
        papers = {p for key in _identities(record) for p in self._by_identity.get(key, ())}
        twins = (self.harvested[paper] for paper in sorted(papers))
        return next((twin for twin in twins if twin.source != record.source), None)

    def add(self, record: PaperRecord) -> None:
        if record in (self.harvested.get(record.paper_id or ""), self.left_out.get(record.name)):
            return
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._home.lock("catalogue"), self._file.open("ab") as file:
            self.catch_up()
            after_a_crash = file.seek(0, os.SEEK_END) > self._read_to
            file.write(b"\n" * after_a_crash + record.model_dump_json().encode() + b"\n")
        self.catch_up()

    def catch_up(self) -> None:
        """Reads the lines that any process has finished since the last call."""
        with suppress(FileNotFoundError), self._file.open("rb") as file:
            file.seek(self._read_to)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                self._read_to += len(line)
                with suppress(ValidationError):  # cut short by a crash: that paper is met again
                    self._index(PaperRecord.model_validate_json(line))

    def _index(self, record: PaperRecord) -> None:
        if record.paper_id:
            self.harvested[record.paper_id] = record
            self.left_out.pop(record.name, None)
            for key in _identities(record):
                self._by_identity[key].add(record.paper_id)
        elif record.name not in self._by_identity:
            self.left_out[record.name] = record


def _identities(record: PaperRecord) -> Iterator[str]:
    yield record.name
    if record.doi:
        yield f"doi:{record.doi}"
    if record.arxiv_id:
        yield f"arXiv:{record.arxiv_id}"
    # A preprint often lacks the DOI of its published form.
    title = _letters(record.title)
    if len(title) > SHORTEST_TELLING_TITLE and record.authors:
        yield f"title:{title} {_letters(record.authors[0].rpartition(' ')[2])}"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())
