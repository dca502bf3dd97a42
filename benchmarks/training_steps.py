"""Optimiser steps of the paper's architectures, from their pretrained weights.

    python benchmarks/training_steps.py DATA [QUESTIONS] [STEPS]

Each model takes STEPS steps on the same QUESTIONS, so its loss should fall. On a GPU, give 256.
"""

import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import get_args

from figtrace.models.baselines.feed import Step
from figtrace.models.baselines.starting import start
from figtrace.models.baselines.training import CHECKPOINT, Trainer
from figtrace.models.examples import COLUMNS, Split, fingerprint
from figtrace.models.outcome import Job
from figtrace.settings.training import Kind, Recipe, TrainingSettings


def measure(kind: Kind, data: Path, questions: int, steps: int) -> None:
    job, micro = Job(kind=kind, recipe=Recipe(), fingerprint=fingerprint(data)), TrainingSettings()
    split, baseline = Split(data, "train", COLUMNS[kind]), start(kind, job.recipe, ())
    examples = list(islice(split, questions))
    pieces = range(0, questions, micro.micro_batch)
    batches = [baseline.batch(examples[at : at + micro.micro_batch]) for at in pieces]
    with tempfile.TemporaryDirectory() as folder:
        trainer = Trainer(baseline, job, split, Path(folder, CHECKPOINT), micro.micro_batch)
    weights = dict(baseline.network.named_parameters())
    before = {name: tensor.detach().flatten()[:200_000].clone() for name, tensor in weights.items()}
    losses, began, cpu = [], time.perf_counter(), time.process_time()
    for _ in range(steps):
        trainer.progress.loss_since_check = 0.0
        trainer.take(Step(questions, batches))
        losses.append(f"{trainer.progress.loss_since_check:.3f}")
    wall, cpu = time.perf_counter() - began, time.process_time() - cpu
    moved = sum(not old.equal(weights[name].flatten()[: len(old)]) for name, old in before.items())
    print(
        f"{kind}: {sum(tensor.numel() for tensor in weights.values()):,} parameters on "
        f"{trainer.devices}; {moved} of {len(weights)} tensors moved; losses {', '.join(losses)}; "
        f"{questions * steps / wall:.2f} questions a second, {questions * steps / cpu:.2f} a CPU "
        "second",
        flush=True,
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sizes = [*map(int, sys.argv[2:]), *(4, 3)[len(sys.argv) - 2 :]]
    for model in get_args(Kind):
        measure(model, Path(sys.argv[1]), *sizes)
