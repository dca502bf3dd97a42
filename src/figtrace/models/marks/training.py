"""Training the marks network, and saving it as ONNX."""

import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import cv2
import torch
from torch import Tensor, nn

from figtrace.models.marks.batches import batches
from figtrace.models.marks.loss import loss
from figtrace.models.marks.network import MarksNetwork

FORMAT = "1"  # of the ONNX file's inputs and outputs; see `figtrace.reading.layers`
MUON_RATE, ADAM_RATE, WEIGHT_DECAY = 0.0025, 0.003, 0.04
WARM_UP_STEPS = 100
COOLING_SHARE = 0.8  # of the steps, over which the rate falls to nothing
CHECKPOINT_STEPS = 250


def train(
    steps: int,
    seed: int,
    checkpoint: Path,
    chinese_font: Path | None,
    report: Callable[[int, float], None],
) -> MarksNetwork:
    """Goes on from `checkpoint` where there is one. `report` gets the step and the mean loss."""
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    network = MarksNetwork().to(memory_format=torch.channels_last)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["weights"])
        done = saved["step"]
    optimiser, losses = _Optimiser(network), []
    stream = batches(seed * steps + done, chinese_font)
    for step, (pictures, lines, halves) in zip(range(done + 1, steps + 1), stream, strict=False):
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            outputs = network(pictures)
        error = loss(outputs[0], outputs[1], lines, halves)
        error.backward()
        cooling = (steps - step + 1) / (COOLING_SHARE * steps)
        optimiser.step(min(1.0, (step - done) / WARM_UP_STEPS, cooling))
        losses.append(error.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            unfinished = checkpoint.with_suffix(".tmp")
            torch.save({"weights": network.state_dict(), "step": step}, unfinished)
            unfinished.replace(checkpoint)
            report(step, fmean(losses))
            losses.clear()
    return network.eval()


class _Optimiser:
    """Muon for the inner convolutions, where it needs far fewer steps than Adam; Adam elsewhere."""

    def __init__(self, network: MarksNetwork) -> None:
        self.network = network
        inner = [p for name, p in network.named_parameters() if p.ndim == 4 and "head" not in name]
        rest = [p for p in network.parameters() if all(p is not kernel for kernel in inner)]
        # Muon takes matrices, so it is given views of the kernels.
        self.views = {kernel: nn.Parameter(_as_matrix(kernel.data)) for kernel in inner}
        self.muon = torch.optim.Muon(
            self.views.values(), weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"
        )
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.98))

    def step(self, pace: float) -> None:
        nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        for kernel, view in self.views.items():
            view.grad = None if kernel.grad is None else _as_matrix(kernel.grad)
        for optimiser, rate in ((self.muon, MUON_RATE), (self.adam, ADAM_RATE)):
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        self.network.zero_grad()


def _as_matrix(kernel: Tensor) -> Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def save_as_onnx(network: MarksNetwork, path: Path) -> None:
    import onnx

    sides = {2: "height", 3: "width"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracing exporter is deprecated, but needs no extras
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, 64, 64),),
            path,
            input_names=["pixels"],
            output_names=["lines", "layers"],
            dynamic_axes={"pixels": sides, "lines": sides, "layers": {2: "rows", 3: "columns"}},
            dynamo=False,
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"format": FORMAT})
    onnx.save(model, path)
