"""The layer by which text attends to a picture's patches or a graph's nodes (Figure 3)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig


class Context(NamedTuple):
    vectors: Tensor  # [chart, place, width]
    present: Tensor  # [chart, place]


class Memory(NamedTuple):
    """A context as one layer sees it, worked out once for each chart."""

    keys: Tensor
    values: Tensor
    present: Tensor

    def of(self, charts: Tensor) -> "Memory":
        return Memory(*(part.index_select(0, charts) for part in self))


class CrossAttention(nn.Module):
    def __init__(self, config: BertConfig, context_width: int) -> None:
        super().__init__()
        width, self.heads = config.hidden_size, config.num_attention_heads
        self.query, self.output = nn.Linear(width, width), nn.Linear(width, width)
        self.key, self.value = nn.Linear(context_width, width), nn.Linear(context_width, width)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)
        # Normalising first leaves the pretrained layers' own path as it was.
        self.norm = nn.LayerNorm(width)

    def remember(self, context: Context) -> Memory:
        keys, values = self.key(context.vectors), self.value(context.vectors)
        return Memory(self._by_head(keys), self._by_head(values), context.present[:, None, None])

    def forward(self, hidden: Tensor, memory: Memory) -> Tensor:
        queries = self._by_head(self.query(self.norm(hidden)))
        attended = functional.scaled_dot_product_attention(queries, *memory)
        return hidden + self.dropout(self.output(attended.transpose(1, 2).flatten(2)))

    @torch.no_grad()
    def attend_to_likeness(self) -> None:
        """Starts each word off attending to vectors like its own, which takes long to learn."""
        for layer in (self.query, self.key, self.value, self.output):
            nn.init.eye_(layer.weight)
            nn.init.zeros_(layer.bias)
        self.output.weight *= 0.5

    def _by_head(self, vectors: Tensor) -> Tensor:
        return vectors.unflatten(2, (self.heads, -1)).transpose(1, 2)
