"""One network for all three baselines: BERT scores the question with each choice."""

import torch
from torch import Tensor, nn
from transformers import BertModel

from figtrace.models.baselines.batches import Batch
from figtrace.models.baselines.bert import first_vectors
from figtrace.models.baselines.cross_attention import CrossAttention
from figtrace.models.baselines.encoders import GraphEncoder, ImageEncoder


class Network(nn.Module):
    def __init__(self, bert: BertModel, encoder: ImageEncoder | GraphEncoder | None) -> None:
        super().__init__()
        self.bert, self.encoder = bert, encoder
        self.crossing = nn.ModuleList(
            [CrossAttention(bert.config, encoder.width) for _ in bert.encoder.layer]
            if encoder
            else []
        )
        self.score = nn.Linear(bert.config.hidden_size, 1)

    @property
    def attentions(self) -> list[CrossAttention]:
        return [layer for layer in self.crossing if isinstance(layer, CrossAttention)]

    def forward(self, batch: Batch) -> Tensor:
        """Logits by question and choice, and minus infinity past a question's last choice."""
        crossing = []
        if self.encoder:
            context = self.encoder(batch.context)
            crossing = [(layer, layer.remember(context)) for layer in self.attentions]
        vectors = first_vectors(self.bert, batch.texts, crossing=crossing, charts=batch.charts)
        scores = self.score(vectors)[:, 0].float()
        return scores.new_full(batch.offered.shape, -torch.inf).masked_scatter(
            batch.offered, scores
        )
