"""Trains one network: python -m tools.dice.train finder|faces SCENES OUT.onnx --steps N."""

import argparse
import functools
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from companion.vision.dice.pictures import CROP
from tools.dice import networks, samples
from tools.dice.paints import Rng
from tools.dice.revive import revive

# Without the processor's help, 16-bit numbers are many times slower than 32-bit ones.
_HALF = torch.cpu._is_avx512_bf16_supported()
_BACKLOG = 40  # batches
_FINDER_BATCH, _FACES_BATCH, _MISSES = 32, 96, 8
Sample = tuple[np.ndarray, np.ndarray]
Batch = tuple[np.ndarray, ...]
# A course yields batches, and is sent each one's losses.
Course = Generator[Batch, np.ndarray, None]
_scenes = functools.cache(samples.Scenes)


def _stacked(batch: list[Sample]) -> Batch:
    return tuple(np.stack(part) for part in zip(*batch, strict=True))


def _finder_course(rng: Rng, folder: Path) -> Course:
    """Shows each patchwork a second time, mirrored, since making one costs more than learning from it."""
    backlog: deque[list[Sample]] = deque()
    while True:
        side = samples.CANVAS if rng.random() < 0.9 else samples.SMALL_CANVAS
        backlog.append([samples.finder_sample(rng, _scenes(folder), side) for _ in range(_FINDER_BATCH)])
        yield _stacked(backlog[-1])
        if len(backlog) > _BACKLOG:
            yield _stacked([samples.mirrored(*sample) for sample in backlog.popleft()])


def _crops(folder: Path, labels: list[int], seed: int) -> Batch:
    rng, scenes = np.random.default_rng(seed), _scenes(folder)
    crops = [samples.face_sample(rng, scenes, scenes.labels[label]) for label in labels]
    return _stacked(crops + [samples.miss_sample(rng, scenes) for _ in range(_MISSES)])


def _faces_course(rng: Rng, folder: Path) -> Course:
    """Comes back to the objects that went badly, with fresh crops, which a second process cuts."""
    backlog: deque[int] = deque()
    ordered: deque[tuple[list[int], Future[Batch]]] = deque()
    with ProcessPoolExecutor(1, initializer=cv2.setNumThreads, initargs=(1,)) as cutter:
        while True:
            due = min(_FACES_BATCH // 2, len(backlog) - _BACKLOG * _FACES_BATCH)
            labels = [backlog.popleft() for _ in range(due)]
            labels += rng.choice(_scenes(folder).lots, _FACES_BATCH - _MISSES - len(labels)).tolist()
            ordered.append((labels, cutter.submit(_crops, folder, labels, int(rng.integers(2**62)))))
            if len(ordered) > 3:
                labels, batch = ordered.popleft()
                losses = yield batch.result()
                backlog += [
                    label for label, loss in zip(labels, losses, strict=False) if loss > 0.4 and rng.random() < 0.65
                ]


_COURSES = {"finder": _finder_course, "faces": _faces_course}


class _Muon(torch.optim.Optimizer):
    """Keller Jordan's orthogonalised momentum. PyTorch's own does not take convolutions."""

    def __init__(self, weights: list[torch.nn.Parameter], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.05)
            update = weight.grad.lerp(momentum, 0.95).flatten(1)
            update = (update / (update.norm() + 1e-7)).to(torch.bfloat16 if _HALF else torch.float32)
            for _ in range(4):
                square = update @ update.T
                update = 3.4445 * update + (-4.775 * square + 2.0315 * square @ square) @ update
            weight.mul_(1 - rate * 0.02).sub_(update.view(weight.shape), alpha=rate)


def export(model: torch.nn.Module, network: str, path: Path) -> None:
    free = {0: "batch"} if network == "faces" else {2: "height", 3: "width"}
    torch.onnx.export(
        model,
        (torch.zeros(1, model[0][0].in_channels, CROP, CROP),),
        path,
        input_names=["picture"],
        output_names=["answer"],
        dynamic_axes={"picture": free, "answer": {axis: f"{name}s" for axis, name in free.items()}},
        opset_version=11,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=_COURSES)
    parser.add_argument("scenes", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.008)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="an .onnx file to train further, such as the shipped one")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)

    model = getattr(networks, options.network)().to(memory_format=torch.channels_last)
    loss_of = getattr(networks, f"{options.network}_loss")
    rng = np.random.default_rng(options.seed)
    course = _COURSES[options.network](rng, options.scenes)
    batch = next(course)
    if options.start:
        batches = [course.send(np.zeros(len(batch[0])))[0] for _ in range(12)]
        alike = [inputs for inputs in batches if inputs.shape == batch[0].shape]
        revive(model, options.start, torch.from_numpy(np.concatenate([batch[0], *alike])))
        model[0].requires_grad_(False).eval()  # It has little left to learn, and costs the most to teach.
    inner = [weight for weight in model[1:-1].parameters() if weight.dim() > 1]
    others = [weight for weight in model.parameters() if weight.requires_grad and all(weight is not w for w in inner)]
    optimisers = [
        _Muon(inner, options.rate),
        torch.optim.AdamW(others, options.rate / 4, weight_decay=0.01, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min(step / 100 + 0.01, 1, 1.2 * (1 - step / options.steps))
        )
        for optimiser in optimisers
    ]
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True).eval()
    started, recent = time.monotonic(), []
    for step in range(1, options.steps + 1):
        inputs, targets = map(torch.from_numpy, batch)
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALF):
            output = model(inputs.contiguous(memory_format=torch.channels_last))
        losses = loss_of(output.float(), targets)
        model.zero_grad()
        losses.mean().backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        batch = course.send(losses.detach().numpy())
        recent.append(losses.mean().item())
        if step % 10 == 0:
            average.update_parameters(model)
        if step % 500 == 0 or step == options.steps:
            print(f"{step} steps, {time.monotonic() - started:.0f} s, loss {np.mean(recent):.3f}", flush=True)
            recent.clear()
            export(average.module, options.network, options.out)


if __name__ == "__main__":
    main()
