"""Makes the shipped networks from nothing: python -m tools.board.train WORK.

WORK gets 4 GB of rendered samples, and finder.onnx and classifier.onnx. A run that was stopped goes on from
the last of those stages that it finished.
"""

import argparse
import math
import time
from collections import deque
from collections.abc import Generator
from pathlib import Path

import cv2
import numpy as np
import torch

from companion.vision.board import pictures
from tools.board import networks, samples
from tools.board.paint import Rng
from tools.muon import HALF, Muon

SEED, BOARDS, DECOY_BOARDS = 0, 1600, 250
_STEPS = {"finder": 2000, "classifier": 7500}
_RATE = 0.008
_PIECES, _PIECE = 16, 30  # a batch for the finder, and the side of each in cells
_CROPS = 128
# A course yields batches, and is sent each sample's loss.
Course = Generator[tuple[np.ndarray, np.ndarray], np.ndarray, None]


def _retinted(rng: Rng, picture: np.ndarray) -> np.ndarray:
    tint = np.diag(np.exp(rng.normal(0, 0.02, 3) + rng.normal(0, 0.06))) + rng.normal(0, 0.008, (3, 3))
    return cv2.transform(picture, np.column_stack([tint, np.full(3, rng.normal(0, 6))]))


def _finder_target(tokens: np.ndarray) -> np.ndarray:
    """For tokens whose places are given in cells."""
    cells = np.mgrid[:_PIECE, :_PIECE][::-1] + 0.5
    offsets = np.vstack([tokens, [[-9, -9]]])[:, :, None, None] - cells
    nearest = (offsets**2).sum(axis=1).argmin(axis=0)
    offset = np.take_along_axis(offsets, nearest[None, None], 0)[0]
    distance = np.hypot(*offset)
    middle = ((1.25 - distance) / 0.5).clip(0, 1)
    return np.array([middle, *np.where(distance < 1.25, offset, np.nan)], np.float32)


def _finder_course(rng: Rng, work: Path) -> Course:
    overviews, labels = np.load(work / "overviews.npy"), np.load(work / "labels.npy")
    while True:
        inputs, targets = [], []
        for board in rng.integers(len(labels), size=_PIECES):
            room = np.array(pictures.OVERVIEW) - 4 * _PIECE
            left, top = (rng.uniform(-0.3, 1.3, 2).clip(0, 1) * room).astype(int)  # the cards are at the edges
            piece = overviews[board, top : top + 4 * _PIECE, left : left + 4 * _PIECE]
            tokens = labels[board, labels[board, :, 2] == 1, :2] / pictures.CELL - (left / 4, top / 4)
            tokens = tokens[(abs(tokens - _PIECE / 2) < _PIECE / 2 + 2).all(axis=1)]
            if rng.random() < 0.5:
                piece, tokens = cv2.transpose(piece), tokens[:, ::-1]
            if rng.random() < 0.5:
                piece, tokens = cv2.flip(piece, -1), _PIECE - tokens
            inputs.append(pictures.planes(_retinted(rng, piece)))
            targets.append(_finder_target(tokens))
        yield np.stack(inputs), np.stack(targets)


def _classifier_course(rng: Rng, work: Path) -> Course:
    """Comes back to the crops that went badly, turned another way."""
    crops = np.load(work / "crops.npy").reshape(-1, pictures.CROP, pictures.CROP, 3)
    labels = np.load(work / "labels.npy").reshape(len(crops), -1)[:, 2:]
    decoys = np.load(work / "decoys.npy")
    crops, labels = [*crops, *decoys], np.vstack([labels, np.float32([[0, *[np.nan] * 4]] * len(decoys))])
    # Bare patches teach less than tokens and decoys do.
    lots = (labels[:, 0] == 1) | ((labels[:, 0] == 0) & (rng.random(len(labels)) < 0.2))
    lots[-len(decoys) :] = True
    known, backlog = np.flatnonzero(lots), deque[int]()
    while True:
        chosen = [backlog.popleft() for _ in range(min(_CROPS // 3, len(backlog) - 20 * _CROPS))]
        chosen += rng.choice(known, _CROPS - len(chosen)).tolist()
        turns, inputs = rng.uniform(0, math.tau, _CROPS), []
        stretches = np.eye(2) * rng.normal(1, 0.035, (_CROPS, 1, 1)) + rng.normal(0, 0.025, (_CROPS, 2, 2))
        for index, turn, stretch, shift in zip(chosen, turns, stretches, rng.normal(0, 1.6, (_CROPS, 2)), strict=True):
            token = pictures.close_up(crops[index], pictures.turning(turn) @ stretch, shift)
            inputs.append(pictures.with_numeral(_retinted(rng, token)))
        targets = labels[chosen]
        targets[:, 4] -= turns
        losses = yield np.stack(inputs), targets
        backlog += np.array(chosen)[(losses > 0.5) & (rng.random(_CROPS) < 0.7)].tolist()[: _CROPS // 3]


def _train(network: str, work: Path) -> None:
    torch.manual_seed(SEED)
    model, steps = getattr(networks, network)().to(memory_format=torch.channels_last), _STEPS[network]
    course = {"finder": _finder_course, "classifier": _classifier_course}[network](np.random.default_rng(SEED), work)
    inner = [weight for weight in model[1:-1].parameters() if weight.dim() > 1]
    others = [weight for weight in model.parameters() if all(weight is not other for other in inner)]
    optimisers = [Muon(inner, _RATE), torch.optim.AdamW(others, _RATE / 3, weight_decay=0.01, fused=True)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(step / 100 + 0.01, 1, 1.3 * (1 - step / steps)))
        for optimiser in optimisers
    ]
    batch, recent = next(course), deque(maxlen=100)
    for step in range(1, steps + 1):
        inputs, targets = map(torch.from_numpy, batch)
        with torch.autocast("cpu", torch.bfloat16, enabled=HALF):
            output = model(inputs.contiguous(memory_format=torch.channels_last))
        losses = getattr(networks, f"{network}_loss")(output.float(), targets)
        model.zero_grad()
        losses.mean().backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        batch = course.send(losses.detach().numpy())
        recent.append(losses.mean().item())
        if step % 250 == 0:
            print(f"{network} {step}/{steps}: loss {np.mean(recent):.3f}, {time.process_time():.0f} s", flush=True)
        if step % 1000 == 0 or step == steps:
            _export(model, inputs[:1], work / f"{network}{'' if step == steps else '-so-far'}.onnx")


def _export(model: torch.nn.Module, example: torch.Tensor, path: Path) -> None:
    """The classifier takes any number of close-ups, and the finder one overview."""
    finds = path.name.startswith("finder")
    torch.onnx.export(
        model,
        (torch.zeros(1, 3, *pictures.OVERVIEW[::-1]) if finds else example,),
        path,
        input_names=["picture"],
        output_names=["answer"],
        dynamic_axes=None if finds else {"picture": {0: "batch"}, "answer": {0: "batch"}},
        opset_version=11,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    if not (work / "labels.npy").exists():
        samples.write(work, BOARDS, SEED)
    if not (work / "finder.onnx").exists():
        _train("finder", work)
    if not (work / "decoys.npy").exists():
        samples.write_decoys(work, DECOY_BOARDS, SEED)
    _train("classifier", work)


if __name__ == "__main__":
    main()
