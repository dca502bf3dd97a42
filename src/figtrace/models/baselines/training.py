"""Training one baseline into a folder, on whatever devices accelerate finds."""

import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from torch.nn import functional
from torch.utils.data import DataLoader

from figtrace.models.baselines.baseline import Baseline
from figtrace.models.baselines.batches import as_batch
from figtrace.models.baselines.checkpoint import Checkpoint, Progress
from figtrace.models.baselines.feed import Feed, Plan, Step
from figtrace.models.baselines.starting import start
from figtrace.models.examples import COLUMNS, Example, Split
from figtrace.models.outcome import MODEL, OUTCOME, Check, Job, Outcome
from figtrace.models.scores import score
from figtrace.settings import UsageError
from figtrace.settings.workers import available_cores
from figtrace.store.atomic import write_atomically

CHECKPOINT = "checkpoint.safetensors"
CHECKPOINT_SECONDS = 300  # the most work that a kill loses
COMPARED_CHARTS = 1000  # about 6,000 questions: enough to tell two points apart
VOCABULARY_QUESTIONS = 20_000
LOADER_WORKERS = 8


def train(
    job: Job, data: Path, out: Path, micro_batch: int, report: Callable[[Check], None]
) -> None:
    """Writes `model/` and `outcome.json` in `out`, going on from a checkpoint there."""
    splits = (Split(data, name, COLUMNS[job.kind]) for name in ("train", "validation", "test"))
    training, validation, test = splits
    baseline = start(job.kind, job.recipe, islice(training, VOCABULARY_QUESTIONS))
    trainer = Trainer(baseline, job, training, out / CHECKPOINT, micro_batch)
    trainer.run(validation, report)
    if not trainer.accelerator.is_main_process:
        return
    baseline.network.load_state_dict(trainer.checkpoint.best)
    baseline.save(out / MODEL)
    outcome = Outcome(
        name=job.kind,
        fingerprint=job.fingerprint,
        recipe=job.recipe,
        checks=tuple(trainer.progress.checks),
        questions_seen=trainer.progress.questions,
        seconds=trainer.progress.seconds,
        device=trainer.devices,
        parameters=sum(weights.numel() for weights in baseline.network.parameters()),
        validation_charts=COMPARED_CHARTS,
        validation=score(baseline.answer(validation.first(COMPARED_CHARTS), micro_batch)),
        test=score(baseline.answer(test, micro_batch)),
    )
    write_atomically(out / OUTCOME, outcome.model_dump_json(indent=1))
    (out / CHECKPOINT).unlink(missing_ok=True)


class Trainer:
    def __init__(
        self, baseline: Baseline, job: Job, split: Split, checkpoint: Path, micro_batch: int
    ) -> None:
        self.baseline, self.recipe, self.micro_batch = baseline, job.recipe, micro_batch
        self.accelerator = Accelerator(mixed_precision=_precision())
        self.plan = Plan(job.recipe, split, self.accelerator.num_processes)
        if min(job.recipe.batch, self.plan.epoch_questions) < self.plan.processes:
            raise UsageError(f"a batch is too small to share among {self.plan.processes} processes")
        network = baseline.network.to(self.accelerator.device)
        weights = [tensor for tensor in network.parameters() if tensor.requires_grad]
        adam = torch.optim.Adam(weights, job.recipe.learning_rate, fused=True)
        self.checkpoint = Checkpoint(checkpoint, network, adam)
        self.progress: Progress = self.checkpoint.resume(job)
        self.network, self.optimiser = self.accelerator.prepare(network, adam)

    @property
    def devices(self) -> str:
        device = self.accelerator.device
        name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
        return name if self.plan.processes == 1 else f"{self.plan.processes} x {name}"

    def run(self, validation: Split, report: Callable[[Check], None]) -> None:
        progress, saved = self.progress, time.monotonic()
        for step in self._steps():
            if progress.checks_without_gain >= self.recipe.patience:
                break
            self.take(step)
            checked = self.plan.is_check(progress.step)
            if checked:
                self._check(validation.sample(self.recipe.validation_share, self.recipe.seed))
            now = time.monotonic()
            if self.accelerator.is_main_process and (checked or now - saved > CHECKPOINT_SECONDS):
                progress.seconds, saved = progress.seconds + now - saved, now
                self.checkpoint.save(progress)
                if checked:
                    report(progress.checks[-1])

    def take(self, step: Step) -> None:
        accelerator, progress = self.accelerator, self.progress
        progress.step += 1
        progress.questions += step.questions
        # Seeded by the step, so that dropout is the same whether or not the run was resumed.
        torch.manual_seed(hash((self.recipe.seed, progress.step, accelerator.process_index)))
        self.network.train()
        losses = []
        for batch in step.batches:
            with nullcontext() if batch is step.batches[-1] else accelerator.no_sync(self.network):
                moved = send_to_device(batch, accelerator.device)
                total = functional.cross_entropy(
                    self.network(moved), moved.answers, reduction="sum"
                )
                # The processes' gradients are averaged.
                loss = total * self.plan.processes / step.questions
                accelerator.backward(loss)
            losses.append(loss.detach())
        progress.loss_since_check += accelerator.reduce(torch.stack(losses).sum(), "mean").item()
        if self.recipe.short_run:
            accelerator.clip_grad_norm_(self.network.parameters(), 1.0)
        for group in self.optimiser.param_groups:
            group["lr"] = self.plan.learning_rate(progress.step)
        self.optimiser.step()
        self.optimiser.zero_grad()

    def _steps(self) -> Iterable[Step]:
        baseline, process = self.baseline, self.accelerator.process_index
        collate = partial(as_batch, kind=baseline.kind, tokenizer=baseline.tokenizer)
        feed = Feed(self.plan, self.progress.step, process, self.micro_batch, collate)
        if self.accelerator.device.type == "cpu":  # its cores are busy with the network
            return feed
        workers = min(LOADER_WORKERS, available_cores() // self.plan.processes - 1)
        return DataLoader(feed, batch_size=None, num_workers=max(workers, 0))

    def _check(self, sample: Iterable[Example]) -> None:
        accelerator, progress = self.accelerator, self.progress
        own = islice(sample, accelerator.process_index, None, self.plan.processes)
        answered = self.baseline.answer(own, self.micro_batch)
        hits = [answer == example.answer for example, answer, _ in answered]
        counts = torch.tensor([sum(hits), len(hits)], device=accelerator.device)
        right, asked = accelerator.reduce(counts, "sum").tolist()
        steps = progress.step - (progress.checks[-1].step if progress.checks else 0)
        loss, progress.loss_since_check = progress.loss_since_check / steps, 0.0
        progress.checks.append(
            Check(step=progress.step, steps=self.plan.steps, loss=loss, accuracy=right / asked)
        )
        if not progress.checks_without_gain:
            self.checkpoint.keep_as_best()


def _precision() -> str:
    if not torch.cuda.is_available():
        return "no"
    return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
