"""A baseline that answers questions, and its folder of safetensors and JSON."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import send_to_device
from safetensors.torch import load_model, save_model
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, PretrainedConfig, PreTrainedModel

from figtrace.models.baselines.batches import Batch, as_batch
from figtrace.models.baselines.encoders import GraphEncoder, ImageEncoder
from figtrace.models.baselines.network import Network
from figtrace.models.examples import Example
from figtrace.settings import UsageError
from figtrace.settings.training import Kind

FORMAT = 1
CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"


@dataclass(frozen=True)
class Baseline:
    kind: Kind
    tokenizer: Tokenizer
    network: Network
    config: dict[str, Any]

    def batch(self, examples: Sequence[Example]) -> Batch:
        return as_batch(examples, self.kind, self.tokenizer)

    def answer(
        self, examples: Iterable[Example], at_once: int = 64
    ) -> Iterator[tuple[Example, str, float]]:
        """Each example with its likeliest choice, and that choice's probability."""
        self.network.eval()
        device, left = self.network.score.weight.device, iter(examples)
        while some := list(islice(left, at_once)):
            with torch.no_grad():
                logits = self.network(send_to_device(self.batch(some), device))
            shares, places = (part.tolist() for part in logits.softmax(1).max(1))
            for example, place, share in zip(some, places, shares, strict=True):
                yield example, example.choices[place], share

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / CONFIG).write_text(json.dumps(self.config, indent=1), "utf-8")
        self.tokenizer.save(str(folder / TOKENIZER))
        save_model(self.network, str(folder / WEIGHTS))
        shutil.copymode(folder / CONFIG, folder / WEIGHTS)  # safetensors hides it from a team


def assemble(
    kind: Kind,
    tokenizer: Tokenizer,
    bert: Any,
    second: Any,
    label_first: bool,
) -> Baseline:
    """`second` is the ViT, the graph's BERT, or None."""
    encoder: ImageEncoder | GraphEncoder | None = None
    if kind != "text":
        encoder = ImageEncoder(second) if kind == "image" else GraphEncoder(second, label_first)
    configs = []
    for model in filter(None, (bert, second)):
        # Parameters that take no part would stall training on several devices.
        model.pooler = None
        if (unused := getattr(model.embeddings, "mask_token", None)) is not None:
            unused.requires_grad_(False)
        configs.append(model.config.to_dict() | {"_name_or_path": ""})
    config = {"format": FORMAT, "kind": kind, "label_first": label_first, "encoders": configs}
    return Baseline(kind, tokenizer, Network(bert, encoder), config)


def encoder_from(config: PretrainedConfig) -> PreTrainedModel:
    return AutoModel.from_config(config)


def load_baseline(folder: Path) -> Baseline:
    """It needs no download."""
    config = json.loads((folder / CONFIG).read_bytes())
    if config["format"] > FORMAT:
        raise UsageError(f"{folder}: this model has format {config['format']}; upgrade figtrace")
    bert, *second = (encoder_from(AutoConfig.for_model(**one)) for one in config["encoders"])
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    baseline = assemble(
        config["kind"], tokenizer, bert, next(iter(second), None), config["label_first"]
    )
    load_model(baseline.network, folder / WEIGHTS)
    return baseline
