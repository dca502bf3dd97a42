"""A data set's folder: planning what is missing, filling it, and publishing the questions."""

import shutil
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from figtrace.flowcharts.balance import balance
from figtrace.flowcharts.card import data_card
from figtrace.flowcharts.checks import run_checks
from figtrace.flowcharts.errors import ChecksFailed, FlowchartError
from figtrace.flowcharts.files import CANDIDATES, CARD, CHARTS, QUESTIONS, SUMMARY, read_summary
from figtrace.flowcharts.maker import ChartMaker
from figtrace.flowcharts.queries import connect
from figtrace.flowcharts.shards import Shard, plan_shards, split_sizes, write_shard
from figtrace.flowcharts.summary import SplitSummary, Summary
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.store.atomic import write_atomically
from figtrace.store.keys import file_sha256, key_of

# Raise this whenever a seed comes to give other data, so that no folder mixes the two.
GENERATOR_VERSION = 1
# Changing only these balances afresh and draws nothing.
BALANCING = {"questions_per_chart", "rare_answer_share", "max_choices"}
FILES = ("vocabulary", "font")


class DataSetFolder:
    """`prepare`, then `write` each shard that it gives, in any processes, then `publish`."""

    def __init__(self, path: Path, settings: FlowchartSettings) -> None:
        if settings.charts is None:
            raise FlowchartError("set flowcharts.charts to the number of charts")
        self.path, self.settings = path, settings
        self.sizes = {split: size for split, size in split_sizes(settings.charts).items() if size}
        self.shards = plan_shards(settings.charts, settings.shard_charts)
        self.maker = ChartMaker(settings)

    def prepare(self, overwrite: bool = False) -> list[Shard]:
        """The shards still to write. Another data set here is an error, unless `overwrite`."""
        if not (self.path / SUMMARY).exists():
            for name in (CARD, CHARTS, QUESTIONS, CANDIDATES):
                if (self.path / name).exists():
                    raise FlowchartError(
                        f"{self.path / name}: is not from figtrace; choose another folder"
                    )
            self._record(self._unpublished)
        elif (stored := self._stored(overwrite)) is None or stored.charts_key != self._charts_key:
            self._clear(stored, overwrite)
        for name in (CHARTS, CANDIDATES):
            for draft in (self.path / name).glob(".*.tmp"):
                _remove(draft)  # left by a run that was killed
        return self._missing()

    def write(self, shard: Shard, progress: Callable[[int], None] = lambda charts: None) -> None:
        write_shard(self.maker, shard, *self._files(shard), progress)

    def publish(self, docs: Path | None = None) -> Summary:
        """Balances and checks the questions. Raises `ChecksFailed` rather than publish bad ones."""
        stored = read_summary(self.path)
        if stored.charts_key != self._charts_key or self._missing():
            raise FlowchartError(f"{self.path}: the charts for these settings are not all drawn")
        if self._is_published(stored):
            return stored
        draft = self.path / CANDIDATES / ".questions.tmp"
        _remove(draft)
        draft.mkdir()
        sources = {
            split: [self._files(shard)[1] for shard in self.shards if shard.split == split]
            for split in self.sizes
        }
        with connect(self.path / CANDIDATES) as connection:
            answers = balance(connection, sources, self.sizes, draft, self.settings)
            if not (questions := sorted(draft.iterdir())):
                raise FlowchartError("too few charts to balance any question: ask for more")
            charts = [self._files(shard)[0] for shard in self.shards]
            checks = tuple(run_checks(connection, charts, questions, docs))
        if not all(check.passed for check in checks):
            raise ChecksFailed(checks)
        splits = {
            name: SplitSummary(
                charts=size, words=len(self.maker.words[name]), answers=answers[name]
            )
            for name, size in self.sizes.items()
        }
        summary = self._unpublished.model_copy(update={"splits": splits, "checks": checks})
        self._record(self._unpublished)
        _remove(self.path / QUESTIONS)
        draft.rename(self.path / QUESTIONS)
        write_atomically(self.path / CARD, data_card(summary))
        self._record(summary)
        return summary

    def _missing(self) -> list[Shard]:
        return [shard for shard in self.shards if _count_rows(self._files(shard)) is None]

    def _is_published(self, stored: Summary) -> bool:
        if stored.fingerprint != self._unpublished.fingerprint or not stored.splits:
            return False
        files = (self.path / QUESTIONS).glob("*.parquet")
        return (self.path / CARD).exists() and _count_rows(files) == stored.questions

    def _files(self, shard: Shard) -> tuple[Path, Path]:
        return self.path / CHARTS / shard.file, self.path / CANDIDATES / shard.file

    def _record(self, summary: Summary) -> None:
        write_atomically(self.path / SUMMARY, summary.model_dump_json(indent=1))

    def _stored(self, overwrite: bool) -> Summary | None:
        try:
            return read_summary(self.path)
        except FlowchartError:
            if overwrite:
                return None
            raise

    def _clear(self, stored: Summary | None, overwrite: bool) -> None:
        if stored and not overwrite:
            old, new = dict(stored.settings), dict(self._unpublished.settings)
            changed = [name for name in new if old[name] != new[name] and name not in BALANCING]
            raise FlowchartError(
                f"{self.path}: holds a data set made with other "
                f"{', '.join(changed) or 'words, another font or another version of figtrace'}. "
                "Choose another folder, or replace it with --overwrite"
            )
        for name in (CARD, QUESTIONS, CHARTS, CANDIDATES):
            _remove(self.path / name)
        self._record(self._unpublished)

    @cached_property
    def _charts_key(self) -> str:
        drawing = self.settings.model_dump(exclude={*BALANCING, *FILES})
        font = file_sha256(self.maker.lettering.font)
        return key_of(GENERATOR_VERSION, drawing, self.maker.words, font)

    @cached_property
    def _unpublished(self) -> Summary:
        # A data set gets shared, so it says nothing of the folders that it was made in.
        names = {key: Path(path.name) for key in FILES if (path := getattr(self.settings, key))}
        return Summary(
            charts_key=self._charts_key,
            fingerprint=key_of(self._charts_key, self.settings.model_dump(include=BALANCING)),
            settings=self.settings.model_copy(update=names),
        )


def _count_rows(files: Iterable[Path]) -> int | None:
    """None where a file is missing or cut short."""
    try:
        return sum(pq.read_metadata(file).num_rows for file in files)
    except (OSError, pa.ArrowInvalid):
        return None


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
