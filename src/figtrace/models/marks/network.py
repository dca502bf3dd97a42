"""A small U-Net: about 12,000 multiplications a pixel."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from figtrace.reading.layers import Layer

WIDTHS = (32, 48, 64, 96, 128)  # channels at 1/2, 1/4, ... 1/32 of the resolution


def _convolution(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1
) -> nn.Module:
    padding = dilation * ((size - 1) // 2)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = _convolution(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


class MarksNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        dilations = [(1,), (1, 1), (1, 2), (1, 2, 1)]
        self.stem = _convolution(12, WIDTHS[0])
        self.down = nn.ModuleList(
            nn.Sequential(
                _convolution(fine, coarse, stride=2), *(_Residual(coarse, d) for d in row)
            )
            for (fine, coarse), row in zip(pairwise(WIDTHS), dilations, strict=True)
        )
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairwise(WIDTHS))
        self.up = nn.ModuleList(_convolution(width, width) for width in WIDTHS[:-1])
        self.fine_head = nn.Conv2d(WIDTHS[0], 4 + len(Layer), 1)
        assert self.fine_head.bias is not None
        # The coarser features are the richer ones, so they speak directly too.
        self.coarse_head = nn.Conv2d(WIDTHS[1], 4 * (4 + len(Layer)), 1)
        with torch.no_grad():
            self.coarse_head.weight.mul_(0.1)
            self.fine_head.bias[: 4 + Layer.FLOW_X] = -3  # most pixels are paper

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From RGB in 0 to 255: logits of the centre lines, and of the layers at half size."""
        levels = [self.stem(functional.pixel_unshuffle(2 - pixels / 127.5, 2))]
        for down in self.down:
            levels.append(down(levels[-1]))
        for depth in reversed(range(len(self.up))):
            wider = functional.interpolate(self.narrow[depth](levels[depth + 1]), scale_factor=2.0)
            levels[depth] = self.up[depth](levels[depth] + wider)
        logits = self.fine_head(levels[0]) + functional.pixel_shuffle(
            self.coarse_head(levels[1]), 2
        )
        return functional.pixel_shuffle(logits[:, :4], 2), logits[:, 4:]
