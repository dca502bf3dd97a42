"""A picture as a vector for each patch, and a graph as a vector for each node."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel, PreTrainedModel

from figtrace.models.baselines.batches import Nodes
from figtrace.models.baselines.bert import first_vectors
from figtrace.models.baselines.cross_attention import Context

WAVES = 8  # for each coordinate: from half a wave across the chart, each 1.6 times as fast
WAVE_RATIO = 1.6


class ImageEncoder(nn.Module):
    def __init__(self, vit: PreTrainedModel) -> None:
        super().__init__()
        self.vit, self.width = vit, vit.config.hidden_size

    def forward(self, pixels: Tensor) -> Context:
        vectors = self.vit(pixel_values=pixels / 127.5 - 1).last_hidden_state
        return Context(vectors, vectors.new_ones(vectors.shape[:2], dtype=torch.bool))


class GraphEncoder(nn.Module):
    def __init__(self, bert: BertModel, label_first: bool) -> None:
        super().__init__()
        self.bert, self.width, self.label_first = bert, bert.config.hidden_size, label_first
        self.geometry = nn.Linear(4 * 2 * WAVES, self.width)
        # Always there to attend to: for a label that no node has, and for a graph with no nodes.
        self.nothing = nn.Parameter(torch.zeros(self.width))

    def forward(self, nodes: Nodes) -> Context:
        vectors = self.nothing.new_zeros(*nodes.present.shape, self.width)
        if len(nodes.boxes):
            vectors[nodes.present] = self._node_vectors(nodes).to(vectors.dtype)
        return Context(
            torch.cat([self.nothing.expand(len(vectors), 1, -1), vectors], dim=1),
            functional.pad(nodes.present, (1, 0), value=True),
        )

    def _node_vectors(self, nodes: Nodes) -> Tensor:
        speeds = math.pi * WAVE_RATIO ** torch.arange(WAVES, device=nodes.boxes.device)
        angles = (nodes.boxes[..., None] * speeds).flatten(1)
        added = self.geometry(torch.cat([angles.sin(), angles.cos()], dim=1))
        if not self.label_first:
            return first_vectors(self.bert, nodes.texts, added)
        return 0.3 * first_vectors(self.bert, nodes.texts, added) + added + self._labels(nodes)

    def _labels(self, nodes: Nodes) -> Tensor:
        """The normalised sum of the word vectors of each node's own label."""
        ids, segments, lengths = nodes.texts
        places = torch.arange(ids.shape[1], device=ids.device)
        ends = ((segments == 0) & (places < lengths[:, None])).sum(1, keepdim=True) - 1
        own = (places > 0) & (places < ends)
        words = self.bert.embeddings.word_embeddings(ids)
        return functional.layer_norm((words * own[..., None]).sum(1), [self.width])
