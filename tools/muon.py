"""The optimiser that trains both readers."""

import torch

# Without the processor's help, 16-bit numbers are many times slower than 32-bit ones.
HALF = torch.cpu._is_avx512_bf16_supported()


class Muon(torch.optim.Optimizer):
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
            update = (update / (update.norm() + 1e-7)).to(torch.bfloat16 if HALF else torch.float32)
            for _ in range(4):
                square = update @ update.T
                update = 3.4445 * update + (-4.775 * square + 2.0315 * square @ square) @ update
            weight.mul_(1 - rate * 0.02).sub_(update.view(weight.shape), alpha=rate)
