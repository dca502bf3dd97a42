"""A data set's folder: planning what is missing, filling it, and publishing the questions."""

import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from figtrace.flowcharts.balance import balance_split
from figtrace.flowcharts.card import data_card
from figtrace.flowcharts.checks import run_checks
from figtrace.flowcharts.errors import ChecksFailed, FlowchartError
from figtrace.flowcharts.maker import ChartMaker
from figtrace.flowcharts.queries import connect
from figtrace.flowcharts.shards import Shard, plan_shards, split_sizes, write_shard
from figtrace.flowcharts.summary import SplitSummary, Summary
from figtrace.settings.flowcharts import FlowchartSettings
from figtrace.store.atomic import write_atomically
from figtrace.store.keys import file_sha256, key_of

# Raise this whenever a seed comes to give other data, so that no folder mixes the two.
GENERATOR_VERSION = 1
SUMMARY, CARD = "flowcharts.json", "README.md"
CHARTS, QUESTIONS, CANDIDATES = "charts", "questions", ".candidates"
# Changing only these balances afresh and draws nothing.
BALANCING = {"questions_per_chart", "rare_answer_share", "max_choices"}
FILES = ("vocabulary", "font")


def read_summary(folder: Path) -> Summary:
    try:
        return Summary.model_validate_json((folder / SUMMARY).read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FlowchartError(f"{folder}: is no flowchart data set: it has no {SUMMARY}") from error
    except ValidationError as error:
        raise FlowchartError(f"{folder / SUMMARY}: is damaged, or of a later format") from error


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
        return [shard for shard in self.shards if not all(f.exists() for f in self._files(shard))]

    def write(self, shard: Shard, progress: Callable[[int], None] = lambda charts: None) -> None:
        write_shard(self.maker, shard, *self._files(shard), progress)

    def publish(self, docs: Path | None = None) -> Summary:
        """Balances and checks the questions. Raises `ChecksFailed` rather than publish bad ones."""
        draft = self.path / CANDIDATES / ".questions.tmp"
        _remove(draft)
        draft.mkdir()
        splits = {}
        with connect(self.path / CANDIDATES) as connection:
            for split, size in self.sizes.items():
                sources = [self._files(s)[1] for s in self.shards if s.split == split]
                answers = balance_split(connection, sources, draft, size, self.settings)
                words = len(self.maker.words[split])
                splits[split] = SplitSummary(charts=size, words=words, answers=tuple(answers))
            if not (questions := sorted(draft.iterdir())):
                raise FlowchartError("too few charts to balance any question: ask for more")
            charts = [self._files(shard)[0] for shard in self.shards]
            checks = tuple(run_checks(connection, charts, questions, docs))
        if breaches := [str(breach) for check in checks for breach in check.breaches]:
            raise ChecksFailed("\n".join(breaches))
        summary = self._unpublished.model_copy(update={"splits": splits, "checks": checks})
        self._record(self._unpublished)
        _remove(self.path / QUESTIONS)
        draft.rename(self.path / QUESTIONS)
        write_atomically(self.path / CARD, data_card(summary))
        self._record(summary)
        return summary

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


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
