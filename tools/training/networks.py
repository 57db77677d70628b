"""The three networks and what each is scored on. Only operators that every `cv2.dnn` runs are used."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.training.dice import UNKNOWN
from vision.dice import patches
from vision.dice.reading import KINDS

Labels = dict[str, Tensor]
Losses = dict[str, Tensor]
"""Each part of the loss, for each example."""


def convolutions(channels: int, *layers: tuple[int, int]) -> nn.Sequential:
    """3 by 3 convolutions, each given as its output channels and stride."""
    stack = nn.Sequential()
    for width, stride in layers:
        stack.extend([nn.Conv2d(channels, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU(True)])
        channels = width
    return stack


def _choice(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(
        logits, labels.long(), ignore_index=UNKNOWN, reduction="none", label_smoothing=0.002
    )


def _miss(found: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    return functional.smooth_l1_loss(found, wanted, reduction="none", beta=0.15).sum(1) * weights


class Finder(nn.Module):
    """For each cell of a picture of any size: a die's log odds, offset and log size."""

    def __init__(self) -> None:
        super().__init__()
        self.body = convolutions(3, (16, 2), (32, 2), (48, 2), (32, 1), (32, 1), (32, 1))
        self.head = nn.Conv2d(32, 4, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.body(pictures))

    def losses(self, pictures: Tensor, labels: Labels) -> Losses:
        found, cells = self(pictures), labels["cells"]
        present, weights = cells[:, 0], cells[:, 4]
        wrong = functional.binary_cross_entropy_with_logits(found[:, 0], present, reduction="none")
        focus = (found[:, 0].sigmoid() - present).abs().detach() + 0.1
        scale = torch.tensor([1, 1, 3.0]).view(1, 3, 1, 1)
        return {
            "die": (wrong * focus * weights * (1 + present)).mean((1, 2)) * 60,
            "place": _miss(found[:, 1:] * scale, cells[:, 1:4] * scale, present * weights).mean((1, 2)) * 30,
        }


class PatchNetwork(nn.Module):
    """A classifier of small patches. In training it also paints the top face's ink, which teaches it where to look."""

    def __init__(self, early: nn.Sequential, late: nn.Sequential, features: int, outputs: int) -> None:
        super().__init__()
        self.early = early
        self.painter = nn.Conv2d(early[-2].num_features, 1, 1)
        self.late = nn.Sequential(*late, nn.Flatten(), nn.Linear(features, 128, False), nn.BatchNorm1d(128), nn.ReLU())
        self.head = nn.Linear(128, outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.late(self.early(pictures)))

    def answer_and_paint(self, pictures: Tensor, ink: Tensor) -> tuple[Tensor, Tensor]:
        features = self.early(pictures)
        wanted = functional.interpolate(ink[:, None], features.shape[2:], mode="bilinear")
        painting = functional.binary_cross_entropy_with_logits(self.painter(features), wanted, reduction="none")
        return self.head(self.late(features)), painting.mean((1, 2, 3))


class Face(PatchNetwork):
    def __init__(self) -> None:
        early = convolutions(3, (32, 2), (32, 2), (48, 1), (48, 1))
        super().__init__(early, convolutions(48, (64, 2), (64, 1), (96, 2)), 96 * 9, patches.FACE_OUTPUTS)

    def losses(self, pictures: Tensor, labels: Labels) -> Losses:
        found, painting = self.answer_and_paint(pictures, labels["ink"])
        d6, d10, monster = (labels["kind"] == number for number in range(len(KINDS)))
        face = labels["face"].where(labels["cocked"] != 1, UNKNOWN)
        cocked = functional.pad(found[:, patches.COCKED, None], (1, 0))
        place = torch.cat([found[:, patches.CENTRE], found[:, patches.SIZE, None]], 1)
        pose, is_die = found[:, patches.FACE_POSE], d6 | d10 | monster
        return {
            "kind": 1.5 * _choice(found[:, patches.KIND], labels["kind"]),
            "pips": 2 * _choice(found[:, patches.PIPS], face.where(d6, UNKNOWN)),
            "colour": 1.5 * _choice(found[:, patches.COLOUR], face.where(monster, UNKNOWN)),
            "body": 0.3 * _choice(found[:, patches.BODY], labels["body"]),
            "cocked": 0.4 * _choice(cocked, labels["cocked"]),
            "place": 0.25 * _miss(place, labels["place"], is_die),
            "mark": 0.12 * _miss(pose[:, :2], labels["pose"][:, :2], is_die),
            "tilt": 0.3 * _miss(found[:, patches.TILT], labels["tilt"], (d6 | monster) & (labels["cocked"] != 1)),
            "down": 0.6 * _miss(pose[:, 2:], labels["pose"][:, 2:], d10),
            "ink": 3 * painting,
        }


class Numeral(PatchNetwork):
    def __init__(self) -> None:
        early = convolutions(3, (24, 2), (24, 1), (48, 2), (48, 1))
        super().__init__(early, convolutions(48, (80, 2), (80, 1), (96, 2)), 96 * 9, patches.NUMERAL_OUTPUTS)

    def losses(self, pictures: Tensor, labels: Labels) -> Losses:
        found, painting = self.answer_and_paint(pictures, labels["ink"])
        return {
            "numeral": _choice(found[:, patches.NUMERAL], labels["face"]),
            "pose": 0.4 * _miss(found[:, patches.NUMERAL_POSE], labels["pose"], labels["face"] != UNKNOWN),
            "ink": 3 * painting,
        }
