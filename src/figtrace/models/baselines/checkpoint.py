"""Where a training has got to, in one safetensors file, so that a killed run goes on."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

from pydantic import BaseModel
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from figtrace.models.outcome import Check, Job
from figtrace.settings import UsageError
from figtrace.store.atomic import atomic_path


class Progress(BaseModel):
    format: Literal[1] = 1
    job: Job
    step: int = 0
    questions: int = 0
    seconds: float = 0.0
    checks: list[Check] = []
    loss_since_check: float = 0.0  # summed over steps

    @property
    def checks_without_gain(self) -> int:
        accuracies = [check.accuracy for check in self.checks]
        return len(accuracies) - 1 - accuracies.index(max(accuracies)) if accuracies else 0


class Checkpoint:
    def __init__(self, file: Path, network: nn.Module, optimiser: Optimizer) -> None:
        self.file, self.network, self.optimiser = file, network, optimiser
        self.best: dict[str, Tensor] = {}

    def keep_as_best(self) -> None:
        weights = self.network.state_dict()
        self.best = {name: tensor.to("cpu", copy=True) for name, tensor in weights.items()}

    def save(self, progress: Progress) -> None:
        parts = {"now": self.network.state_dict(), "best": self.best}
        parts |= self.optimiser.state_dict()["state"]
        tensors = {
            f"{part}/{name}": tensor.contiguous()
            for part, named in parts.items()
            for name, tensor in named.items()
        }
        with atomic_path(self.file) as draft:
            save_file(tensors, draft, {"progress": progress.model_dump_json()})

    def resume(self, job: Job) -> Progress:
        """A file that is missing or cut short means a fresh start."""
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        try:
            with safe_open(self.file, "pt") as stored:
                progress = Progress.model_validate_json(stored.metadata()["progress"])
                for key in stored.keys():  # noqa: SIM118 (it is no dict)
                    part, _, name = key.partition("/")
                    parts[part][name] = stored.get_tensor(key).clone()
        except (FileNotFoundError, SafetensorError):
            return Progress(job=job)
        if progress.job != job:
            raise UsageError(f"{self.file}: is of another model, recipe or data set")
        self.network.load_state_dict(parts.pop("now"))
        self.best = parts.pop("best", {})
        state = {int(number): named for number, named in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})
        return progress
