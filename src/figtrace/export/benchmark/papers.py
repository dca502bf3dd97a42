"""Each paper's reference and licence: from the user's word, a harvest, or neither."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from figtrace.export.benchmark.licences import OWN, UNKNOWN, address_of, code_of, is_allowed
from figtrace.settings import UsageError, bundled
from figtrace.settings.release import StatedPaper
from figtrace.sources.catalogue import PaperRecord, paper_records
from figtrace.store.documents import select
from figtrace.store.engine import Connection
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256

_SAMPLE = StatedPaper(licence="apache-2.0", authors=("figtrace (an invented sample)",))
_PAPER_ID = re.compile("[0-9a-f]{12,64}")  # a figure's id starts with twelve


class Paper(NamedTuple):
    file: str
    licence: str = UNKNOWN
    licence_url: str | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    url: str | None = None
    version: str | None = None
    withheld: bool = True


class Papers:
    def __init__(self, home: Home, database: Connection, loose: Mapping[str, str]) -> None:
        """`loose` names the pictures that came without a paper, by their hashes."""
        self._settings, self._harvested = home.settings.release, paper_records(home)
        self._samples = {file_sha256(file) for file in bundled("samples", "papers").iterdir()}
        self._names: dict[str, list[str]] = defaultdict(list, {h: [n] for h, n in loose.items()})
        for row in select(database, "FROM files WHERE paper_id IS NOT NULL"):
            self._names[row["paper_id"]] += [_plain(row["source"]), _plain(row["path"])]
        self._named: dict[str, StatedPaper] = {}
        self._patterns: list[tuple[str, StatedPaper]] = []
        self.unused: list[str] = []  # keys of [release.papers] that fit no paper
        for key in sorted(self._settings.papers, key=len, reverse=True):
            self._take(key, self._settings.papers[key])

    def __contains__(self, paper_id: str) -> bool:
        return paper_id in self._names

    def __getitem__(self, paper_id: str) -> Paper:
        record = self._harvested.get(paper_id)
        paper = Paper(self._names[paper_id][0], **(_as_harvested(record) if record else {}))
        # A pattern such as "*" is meant for one's own papers, and never frees a harvested one.
        if stated := self._named.get(paper_id) or (None if record else self._by_pattern(paper_id)):
            paper = paper._replace(**stated.model_dump(exclude_none=True))
            paper = paper._replace(licence_url=address_of(stated.licence))
        paper = paper._replace(withheld=not is_allowed(paper.licence, self._settings.allowed))
        if paper.licence == OWN and (chosen := self._settings.licence):
            return paper._replace(licence=chosen, licence_url=address_of(chosen))
        return paper

    def _take(self, key: str, stated: StatedPaper) -> None:
        plain, is_id = _plain(key), _PAPER_ID.fullmatch(key)
        named = [
            paper
            for paper, names in self._names.items()
            if plain in names or (is_id and paper.startswith(key))
        ]
        if len(named) > 1:
            ids = ", ".join(sorted(paper[:12] for paper in named))
            raise UsageError(f"release.papers: {key!r} names several papers; give their ids: {ids}")
        if named:
            self._named.setdefault(named[0], stated)
        elif any(self._fits(paper, plain) for paper in self._names):
            self._patterns.append((plain, stated))
        else:
            self.unused.append(key)

    def _by_pattern(self, paper_id: str) -> StatedPaper | None:
        if paper_id in self._samples:
            return _SAMPLE
        return next((said for key, said in self._patterns if self._fits(paper_id, key)), None)

    def _fits(self, paper_id: str, pattern: str) -> bool:
        # Brackets are common in file names, so only * and ? are wild.
        return any(fnmatchcase(name, pattern.replace("[", "[[]")) for name in self._names[paper_id])


def _as_harvested(record: PaperRecord) -> dict[str, Any]:
    return record.model_dump(include={"title", "authors", "version"}) | {
        "licence": code_of(record.licence),
        "licence_url": record.licence,
        "url": record.url or (record.doi and f"https://doi.org/{record.doi}"),
    }


def _plain(name: str) -> str:
    """macOS stores an accent apart from its letter, and editors do not."""
    return unicodedata.normalize("NFC", name)
