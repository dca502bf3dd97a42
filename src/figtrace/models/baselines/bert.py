"""Running BERT on pairs of texts, with or without cross-attention."""

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import BertModel

from figtrace.models.baselines.batches import Texts
from figtrace.models.baselines.cross_attention import CrossAttention, Memory

# Texts of like length run together, since most of a batch would otherwise be padding.
LENGTH_GROUPS = 3


def first_vectors(
    bert: BertModel,
    texts: Texts,
    added: Tensor | None = None,
    crossing: Sequence[tuple[CrossAttention, Memory]] = (),
    charts: Tensor | None = None,
) -> Tensor:
    """Each row's final [CLS] vector.

    `added` goes on each row's [CLS] as it enters. `crossing` has an entry for each layer, and
    `charts` then says which chart's memory each row attends to.
    """
    order = texts.lengths.argsort(stable=True)
    vectors = []
    for rows in order.chunk(LENGTH_GROUPS):
        lengths = texts.lengths[rows]
        places = torch.arange(int(lengths[-1]), device=rows.device)
        ids, segments = (part[rows, : len(places)] for part in (texts.ids, texts.segments))
        hidden = bert.embeddings(input_ids=ids, token_type_ids=segments)
        if added is not None:
            hidden = hidden + added[rows, None] * (places == 0)[:, None]
        padding = (places >= lengths[:, None])[:, None, None]
        mask = hidden.new_zeros(padding.shape).masked_fill(padding, -torch.inf)
        layers = bert.encoder.layer
        for depth, layer in enumerate(layers):
            hidden = layer.attention(hidden, mask)[0]
            if depth == len(layers) - 1:
                hidden = hidden[:, :1]  # nothing reads the other tokens any more
            if crossing and charts is not None:
                attention, memory = crossing[depth]
                hidden = attention(hidden, memory.of(charts[rows]))
            hidden = layer.feed_forward_chunk(hidden)
        vectors.append(hidden[:, 0])
    return torch.cat(vectors)[order.argsort()]
