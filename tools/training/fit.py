"""Training one network on freshly generated examples, and exporting it."""

import random
import time
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from tools.training.networks import Face, Finder, Labels, Numeral
from tools.training.scenes import Example, Scenes
from vision.dice import patches
from vision.pixels import Floats, Picture

CHECKPOINT = 500
MEMORY = 200
"""Batches' worth of examples kept to draw from."""
UNSEEN = 5
"""How much likelier a new or badly missed example is drawn than a middling one."""


def _mirror_cells(pictures: Tensor, labels: Labels) -> Tensor:
    """Swap the axes or the colour channels of a batch for the finder."""
    if random.random() < 0.5:
        pictures, labels["cells"] = pictures.transpose(2, 3), labels["cells"].transpose(2, 3)[:, [0, 2, 1, 3, 4]]
    return _shuffle_channels(pictures, labels) if random.random() < 0.3 else pictures


def _quarter_turns(pictures: Tensor, labels: Labels) -> Tensor:
    for _ in range(random.randrange(4)):
        pictures, labels["ink"] = pictures.rot90(1, (2, 3)), labels["ink"].rot90(1, (1, 2))
        labels["place"] = labels["place"][:, [1, 0, 2]] * torch.tensor([1, -1, 1])
        labels["tilt"] = labels["tilt"][:, [1, 0]] * torch.tensor([1, -1])
        labels["pose"] = labels["pose"][:, [1, 0, 3, 2]] * torch.tensor([1, -1, 1, -1])
    return pictures


def _shuffle_channels(pictures: Tensor, labels: Labels) -> Tensor:
    return pictures[:, torch.randperm(3)]


@dataclass(frozen=True)
class Course:
    """How a network is taught. Of each `batch`, `fresh` examples are new and the rest are seen again, `varied`."""

    network: Callable[[], Finder | Face | Numeral]
    example: Callable[[Scenes], Example]
    prepare: Callable[[Picture], Floats]
    varied: Callable[[Tensor, Labels], Tensor]
    batch: int
    fresh: int
    share: float
    """Of the whole run's time."""


COURSES = {
    "finder": Course(Finder, Scenes.finder, patches.exposed, _mirror_cells, 24, 6, 0.21),
    "face": Course(Face, Scenes.face, patches.exposed, _quarter_turns, 64, 17, 0.61),
    "numeral": Course(Numeral, Scenes.numeral, patches.contrasted, _shuffle_channels, 64, 18, 0.18),
}


class Lessons:
    """Batches drawn from the latest examples. Those that the network got wrong come up again more often."""

    def __init__(self, course: Course, scenes: Scenes) -> None:
        self._course, self._scenes = course, scenes
        self._examples: dict[int, tuple[Floats, dict[str, Floats | float]]] = {}
        self._need = np.zeros(course.batch * MEMORY)
        self._made = 0

    def draw(self) -> tuple[Tensor, Labels]:
        course = self._course
        for _ in range(course.fresh if self._made else course.batch * 30):
            picture, labels = course.example(self._scenes)
            slot, self._made = self._made % len(self._need), self._made + 1
            self._examples[slot], self._need[slot] = (course.prepare(picture), labels), UNSEEN
        odds = self._need / self._need.sum()
        self._drawn = self._scenes.chance.arrays.choice(len(odds), course.batch, replace=False, p=odds)
        inputs, answers = zip(*(self._examples[slot] for slot in self._drawn), strict=True)
        stacked = {name: torch.from_numpy(np.array([one[name] for one in answers], np.float32)) for name in answers[0]}
        pictures = course.varied(torch.from_numpy(patches.batch(inputs)), stacked)
        return pictures.contiguous(memory_format=torch.channels_last), stacked

    def mark(self, losses: Tensor) -> None:
        """Note each example's loss in the last batch."""
        self._need[self._drawn] = ((losses / losses.median()) ** 1.5).clamp(0.7, UNSEEN).numpy()


class Orthogonal(torch.optim.Optimizer):
    """Momentum whose updates are made nearly orthogonal (the Muon method).

    PyTorch's own takes no convolutions and works in bfloat16, which most processors only emulate.
    """

    def __init__(self, weights: list[nn.Parameter], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.08)
            update = momentum.lerp(weight.grad, 0.08).flatten(1)
            update = update / (update.norm() + 1e-9)
            for _ in range(4):
                square = update @ update.T
                update = 3.4445 * update + (2.0315 * square @ square - 4.775 * square) @ update
            weight.mul_(1 - 0.03 * group["lr"]).sub_(update.view(weight.shape), alpha=group["lr"])


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    free = {0: "pictures", 2: "rows", 3: "columns"} if isinstance(network, Finder) else {0: "pictures"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (example[:1],), path, input_names=["in"], dynamic_axes={"in": free}, opset_version=13, dynamo=False
        )


def fit(name: str, folder: Path, seconds: float, rate: float) -> None:
    """Train `name` for so long from its checkpoint in `folder`, if any, with the rate falling evenly to nothing."""
    course, checkpoint, start = COURSES[name], folder / f"{name}.pt", time.monotonic()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network, done = course.network().to(memory_format=torch.channels_last), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"])
        done = saved["steps"]
    random.seed(done)
    inner = [module.weight for module in network.modules() if getattr(module, "bias", 0) is None]
    outer = [weight for weight in network.parameters() if all(weight is not other for other in inner)]
    optimisers = [Orthogonal(inner, 0.02), torch.optim.AdamW(outer, 0.004, weight_decay=0.01, fused=True)]
    progress = 0.0
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(1, (step + 1) / 40) * rate * (1 - progress))
        for optimiser in optimisers
    ]
    totals: Counter[str] = Counter()
    lessons = Lessons(course, Scenes(folder, done))
    step = 0
    while progress < 1:
        step, progress = step + 1, min(1, (time.monotonic() - start) / seconds)
        pictures, labels = lessons.draw()
        losses = network.losses(pictures, labels)
        network.zero_grad()
        each = torch.stack(list(losses.values())).sum(0)
        each.mean().backward()
        lessons.mark(each.detach())
        for part in (*optimisers, *schedules):
            part.step()
        totals.update({key: loss.mean().item() for key, loss in losses.items()})
        if step % CHECKPOINT == 0 or progress == 1:
            report = " ".join(f"{key} {total / ((step - 1) % CHECKPOINT + 1):.3f}" for key, total in totals.items())
            print(f"{name} step {done + step}, {time.process_time():.0f} CPU s: {report}", flush=True)
            totals.clear()
            torch.save({"weights": network.state_dict(), "steps": done + step}, checkpoint)
            export(network, pictures, folder / f"{name}.onnx")
