"""Which stored outputs belong together, and how far each paper has come."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from figtrace.papers.stages import STAGES, Stage
from figtrace.settings import UsageError
from figtrace.store.home import Home
from figtrace.store.keys import key_of
from figtrace.store.manifest import read_manifest
from figtrace.store.outputs import Outcome, Stored, index_outcomes, outputs_folder, read_outputs

Keys = dict[str, str]  # by stage, in order


def recorded_keys(home: Home, stage: Stage) -> Keys:
    """The keys of the stage's last run, and of everything that it read."""
    if keys := read_manifest(home).stages.get(stage.name):
        return keys
    raise UsageError(f"materialise the asset `{stage.name}` first")


def keys_for(home: Home, stage: Stage) -> Keys:
    """A stage's key comes from its version, its settings and the keys of the stages before it."""
    position = STAGES.index(stage)
    upstream = recorded_keys(home, STAGES[position - 1]) if position else {}
    own = key_of(stage.name, stage.version, stage.settings(home.settings), upstream)
    return upstream | {stage.name: own}


@dataclass(frozen=True)
class Sources:
    """The shards that hold some papers' outputs, by stage."""

    shards: Mapping[str, list[Path]]

    def outputs(self, papers: Collection[str]) -> Iterator[tuple[str, dict[str, str]]]:
        """Each paper with its JSON outputs, by stage."""
        read = {stage: read_outputs(files, set(papers)) for stage, files in self.shards.items()}
        for paper in papers:
            yield paper, {stage: outputs[paper] for stage, outputs in read.items()}


@dataclass(frozen=True)
class Lineage:
    stored: Mapping[str, Mapping[str, Stored]]  # by stage, then by paper

    @classmethod
    def read(cls, home: Home, keys: Keys) -> "Lineage":
        return cls({s: index_outcomes(outputs_folder(home, s, key)) for s, key in keys.items()})

    def is_finished(self, paper: str) -> bool:
        return all(
            paper in stage and not stage[paper].outcome.cause for stage in self.stored.values()
        )

    def failure(self, paper: str) -> tuple[str, Outcome] | None:
        """The first stage that gave up on the paper, and why."""
        for name, stage in self.stored.items():
            if paper in stage and stage[paper].outcome.cause:
                return name, stage[paper].outcome
        return None

    def sources(self, papers: Collection[str]) -> Sources:
        return Sources(
            {name: sorted({stage[p].shard for p in papers}) for name, stage in self.stored.items()}
        )
