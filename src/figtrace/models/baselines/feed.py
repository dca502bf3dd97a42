"""The optimiser steps of a training, as the batches that one process is to work."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from torch.utils.data import IterableDataset, get_worker_info

from figtrace.models.baselines.batches import Batch
from figtrace.models.examples import Example, Split
from figtrace.settings.training import Recipe

WARM_UP_SHARE, COOL_DOWN_SHARE = 0.02, 0.5  # of the steps of a short run


class Step(NamedTuple):
    questions: int  # in all processes together
    batches: list[Batch]  # this process's


class Plan:
    def __init__(self, recipe: Recipe, split: Split, processes: int) -> None:
        self.recipe, self.split, self.processes = recipe, split, processes
        self.epoch_questions = min(len(split), recipe.epoch_questions or len(split))
        if self.epoch_questions % recipe.batch < processes:  # each process must have some
            self.epoch_questions -= self.epoch_questions % recipe.batch
        self.epoch_steps = ceil(self.epoch_questions / recipe.batch)
        self.steps = self.epoch_steps * recipe.epochs

    def is_check(self, step: int) -> bool:
        """Whether validation follows this step, counted from 1. It follows each epoch's last."""
        checks = self.recipe.checks_per_epoch
        return step * checks // self.epoch_steps > (step - 1) * checks // self.epoch_steps

    def learning_rate(self, step: int) -> float:
        if not self.recipe.short_run:
            return self.recipe.learning_rate
        warm = step / (WARM_UP_SHARE * self.steps)
        cool = (self.steps + 1 - step) / (COOL_DOWN_SHARE * self.steps)
        return self.recipe.learning_rate * min(1.0, warm, cool)

    def examples(self, done: int) -> Iterator[list[Example]]:
        """Those of each step after the first `done`."""
        first, skipped = divmod(done, self.epoch_steps)
        for epoch in range(first, self.recipe.epochs):
            start = skipped * self.recipe.batch if epoch == first else 0
            shuffled = self.split.shuffled(f"{self.recipe.seed} {epoch}", start)
            left = islice(shuffled, self.epoch_questions - start)
            while some := list(islice(left, self.recipe.batch)):
                yield some


class Feed(IterableDataset[Step]):
    def __init__(
        self,
        plan: Plan,
        done: int,
        process: int,
        micro_batch: int,
        as_batch: Callable[[Sequence[Example]], Batch],
    ) -> None:
        self.plan, self.done, self.process = plan, done, process
        self.micro_batch, self.as_batch = micro_batch, as_batch

    def __iter__(self) -> Iterator[Step]:
        # A loader takes a step from each of its workers in turn, which keeps the order.
        worker = get_worker_info()
        turn, workers = (worker.id, worker.num_workers) if worker else (0, 1)
        for examples in islice(self.plan.examples(self.done), turn, None, workers):
            start, end = (
                len(examples) * process // self.plan.processes
                for process in (self.process, self.process + 1)
            )
            own = examples[start:end]
            pieces = range(0, len(own), self.micro_batch)
            batches = [self.as_batch(own[at : at + self.micro_batch]) for at in pieces]
            yield Step(len(examples), batches)
