"""Running the trained networks."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.dice.patches import batch
from vision.pixels import Floats

WEIGHTS = Path(__file__).with_name("weights")


class Network:
    """A trained network. Not for two threads at once."""

    def __init__(self, name: str, folder: Path = WEIGHTS) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(folder / f"{name}.onnx", np.uint8))

    def __call__(self, inputs: Sequence[Floats]) -> Floats:
        # One at a time: OpenCV plans the network afresh whenever the size of its input changes.
        answers = []
        for one in inputs:
            self._net.setInput(batch([one]))
            answers.append(self._net.forward()[0].copy())
        return np.array(answers, np.float32)


def shares(logits: Floats) -> Floats:
    """Probabilities along the last axis."""
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True), np.float32)
