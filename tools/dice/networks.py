"""The two networks and their losses, in layers that OpenCV 4.6 can run."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.dice.pictures import CROP


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


def finder() -> nn.Module:
    """For each cell of 8 by 8 pixels: is a top face here, where exactly, and how large."""
    head = nn.Conv2d(32, 4, 1)
    nn.init.constant_(head.bias[:1], -3)
    return nn.Sequential(
        _conv(3, 16, 4, 6),
        _conv(16, 32, 2),
        _Residual(_conv(32, 32)),
        _Residual(_conv(32, 32), _conv(32, 32)),
        _Residual(_conv(32, 32)),
        head,
    )


def faces() -> nn.Module:
    """For a crop: die, six faces and any other mark, numeral, cocked, hidden, centre (2), log size and lean (2)."""
    return nn.Sequential(
        _conv(4, 48, 4, 8),
        _Residual(_conv(48, 32), _conv(32, 48)),
        _conv(48, 64, 2),
        _Residual(_conv(64, 64), _conv(64, 64)),
        _Residual(_conv(64, 64), _conv(64, 64)),
        _conv(64, 96, 2),
        nn.Flatten(),
        nn.Linear(96 * 9, 128, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(inplace=True),
        nn.Linear(128, 16),
    )


def export(model: nn.Module, name: str, path: Path) -> None:
    free = {0: "batch"} if name == "faces" else {2: "height", 3: "width"}
    torch.onnx.export(
        model,
        (torch.zeros(1, model[0][0].in_channels, CROP, CROP),),
        path,
        input_names=["picture"],
        output_names=["answer"],
        dynamic_axes={"picture": free, "answer": {axis: f"{label}s" for axis, label in free.items()}},
        opset_version=11,
        dynamo=False,
    )


def _yes_or_no(logits: Tensor, target: Tensor) -> Tensor:
    loss = functional.binary_cross_entropy_with_logits(logits, target.nan_to_num(), reduction="none")
    return loss * target.isfinite()


def _error(values: Tensor, target: Tensor) -> Tensor:
    loss = functional.smooth_l1_loss(values, target.nan_to_num(), reduction="none", beta=0.05)
    return loss * target.isfinite()


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    """The loss of each sample. Targets that are not a number are unknown, and cost nothing."""
    found = _yes_or_no(output[:, 0], target[:, 0])
    placed = _error(output[:, 1:], target[:, 1:])
    return (found + 0.3 * (placed[:, 0] + placed[:, 1]) + placed[:, 2]).sum(dim=(1, 2)) / 10


def faces_loss(output: Tensor, target: Tensor) -> Tensor:
    face = functional.cross_entropy(output[:, 1:8], target[:, 1].nan_to_num(-100).long(), reduction="none")
    flags = _yes_or_no(output[:, 8:11], target[:, 2:5]).sum(dim=1)
    placed = _error(output[:, 11:], target[:, 5:]) @ torch.tensor([1, 1, 1, 0.4, 0.4])
    return _yes_or_no(output[:, 0], target[:, 0]) + face + 0.4 * flags + placed
