"""The board reader's two networks and their losses, in layers that OpenCV 4.6 can run."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.board.reading import COLOURS, VALUES

_FEATURES = 128
_ANSWERS = (1, 1, len(COLOURS), len(VALUES), 2)


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


class _WithFeatures(nn.Linear):
    """Passes its input on after its answers, for lessons to be learnt from."""

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([super().forward(features), features], 1)


def finder() -> nn.Module:
    """For each cell of 4 by 4 pixels: is a token's middle here, and where exactly."""
    head = nn.Conv2d(32, 3, 1)
    nn.init.constant_(head.bias[:1], -3)
    return nn.Sequential(_conv(3, 32, 4, 6), *(_Residual(_conv(32, 32)) for _ in range(3)), head)


def classifier() -> nn.Module:
    """For a close-up: token or not, stacked, colour, value, the numeral's turn (2), and the features."""
    return nn.Sequential(
        _conv(4, 32, 3, 5),
        _conv(32, 64, 2),
        _Residual(_conv(64, 64)),
        _Residual(_conv(64, 64)),
        _conv(64, 96, 2),
        _Residual(_conv(96, 96)),
        nn.Flatten(),
        nn.Linear(96 * 16, _FEATURES, bias=False),
        nn.BatchNorm1d(_FEATURES),
        nn.ReLU(inplace=True),
        _WithFeatures(_FEATURES, sum(_ANSWERS)),
    )


def _yes_or_no(logits: Tensor, target: Tensor) -> Tensor:
    """Here and below, a target that is not a number is unknown, and costs nothing."""
    return (
        functional.binary_cross_entropy_with_logits(logits, target.nan_to_num(), reduction="none") * target.isfinite()
    )


def _which(logits: Tensor, target: Tensor) -> Tensor:
    return functional.cross_entropy(logits, target.nan_to_num(-100).long(), reduction="none", label_smoothing=0.002)


def _error(values: Tensor, target: Tensor) -> Tensor:
    return functional.smooth_l1_loss(values, target.nan_to_num(), reduction="none", beta=0.1) * target.isfinite()


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    loss = _yes_or_no(output[:, 0], target[:, 0]) + 0.5 * _error(output[:, 1:], target[:, 1:]).sum(dim=1)
    return loss.mean(dim=(1, 2)) * 20


def classifier_loss(output: Tensor, target: Tensor) -> Tensor:
    """Nothing reads the turn, but learning it teaches the numerals sooner."""
    present, stacked, colours, values, turn = output[:, : sum(_ANSWERS)].split(_ANSWERS, 1)
    there = _yes_or_no(present[:, 0], target[:, 0]) + _yes_or_no(stacked[:, 0], target[:, 3])
    turned = _error(turn, torch.stack([target[:, 4].cos(), target[:, 4].sin()], 1)).sum(dim=1)
    return there + _which(colours, target[:, 1]) + _which(values, target[:, 2]) + 0.3 * turned
