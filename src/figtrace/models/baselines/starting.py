"""A baseline as it is before training: pretrained encoders, or tiny ones with random weights."""

import string
from collections.abc import Iterable
from itertools import product
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, BertConfig, BertTokenizer, PreTrainedModel, ViTConfig
from transformers import logging as transformers_logging

from figtrace.models.baselines.baseline import Baseline, assemble, encoder_from
from figtrace.models.examples import Example
from figtrace.settings import UsageError
from figtrace.settings.training import UNTRAINED, Kind, Recipe

_TINY: dict[str, Any] = {
    "hidden_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 96,
}
_NO_DROPOUT: dict[str, Any] = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}


def start(kind: Kind, recipe: Recipe, examples: Iterable[Example]) -> Baseline:
    """`examples` give an untrained encoder its vocabulary."""
    torch.manual_seed(recipe.seed)
    changes = _NO_DROPOUT if recipe.short_run else {}
    untrained = recipe.text_encoder == UNTRAINED
    tokenizer = _own_tokenizer(examples) if untrained else _tokenizer(recipe.text_encoder)

    def bert() -> PreTrainedModel:
        if untrained:
            size = tokenizer.get_vocab_size()
            return encoder_from(BertConfig(vocab_size=size, **_TINY, **changes))
        model = _pretrained(recipe.text_encoder, changes)
        if model.config.model_type != "bert":
            raise UsageError(f"{recipe.text_encoder}: training.text_encoder must be a BERT")
        # No word of a label is in two splits, so a short run gains nothing by moving them.
        model.get_input_embeddings().requires_grad_(not recipe.short_run)
        return model

    second = None if kind == "text" else bert() if kind == "graph" else _vit(recipe)
    baseline = assemble(kind, tokenizer, bert(), second, label_first=recipe.short_run)
    if recipe.short_run and kind == "graph":
        for attention in baseline.network.attentions:
            attention.attend_to_likeness()
    return baseline


def _vit(recipe: Recipe) -> PreTrainedModel:
    if recipe.image_encoder == UNTRAINED:
        return encoder_from(ViTConfig(**_TINY))
    layers = {"num_hidden_layers": recipe.image_layers} if recipe.image_layers else {}
    return _pretrained(recipe.image_encoder, layers)


def _pretrained(name: str, changes: dict[str, Any]) -> PreTrainedModel:
    transformers_logging.set_verbosity_error()  # it lists the pretraining heads that go unused
    transformers_logging.disable_progress_bar()
    try:
        return AutoModel.from_pretrained(name, use_safetensors=True, dtype="float32", **changes)
    except (OSError, ValueError) as error:
        raise _unavailable(name, error) from error


def _tokenizer(name: str) -> Tokenizer:
    try:
        return BertTokenizer.from_pretrained(name).backend_tokenizer
    except (OSError, ValueError) as error:
        raise _unavailable(name, error) from error


def _unavailable(name: str, error: Exception) -> UsageError:
    cause = str(error).strip().partition("\n")[0]
    return UsageError(
        f"{name}: this encoder cannot be loaded ({cause}). Name another, or a folder, under "
        "[training]; the profile demo downloads nothing"
    )


def _own_tokenizer(examples: Iterable[Example]) -> Tokenizer:
    """The templates' words whole, and any other word in pieces of one or two characters."""
    words: set[str] = set()
    characters = set(string.ascii_lowercase + string.digits + string.punctuation)
    for example in examples:
        words.update(word.strip("?,") for word in example.template.lower().split())
        characters.update("".join([example.question, *example.choices]).lower().replace(" ", ""))
    pieces = characters | {a + b for a, b in product(string.ascii_lowercase, repeat=2)}
    tokens = sorted(words | {"yes"} | pieces | {f"##{piece}" for piece in pieces})
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    vocabulary = {token: number for number, token in enumerate(special + tokens)}
    return BertTokenizer(vocab=vocabulary).backend_tokenizer
