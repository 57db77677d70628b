"""Lines of text from a straightened card, by the PP-OCR networks that come with RapidOCR.

The networks are run directly. RapidOCR's own pipeline is made for pages at any angle in any script: here the card is
straight and its letters are Latin, and nothing may ever be downloaded.
"""

import importlib.util
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Bounds, Picture

FINDING_LENGTH = 704
_HEIGHT = 48
_QUICK, _CAREFUL = (0.85, 0.05), (1.2, 0.12)
"""How much a line is stretched, and the share trimmed above and below it. A wider strip takes longer."""
_SECOND_LOOKS = 5
_LOOKALIKES = {"1": "il", "0": "o"}
_MOST_LINES = 40


@dataclass(frozen=True)
class Line:
    """A line of text. Its place and sizes are shares of the upright card's width and height."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    certainty: tuple[float, ...]
    """From 0 to 1, for each character."""

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True)
class Page:
    """What a card says, after it has been turned anticlockwise by `quarters` to stand upright."""

    lines: tuple[Line, ...]
    quarters: int


class Ocr:
    """The three networks, which take some 150 MB while they are loaded."""

    def __init__(self, threads: int) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena, options.log_severity_level = threads, False, 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        package = importlib.util.find_spec("rapidocr")
        if package is None or package.origin is None:
            raise ModuleNotFoundError("rapidocr is not installed")
        self._finder, self._turner, self._reader = (
            onnxruntime.InferenceSession(Path(package.origin).parent / "models" / f"{name}.onnx", options)
            for name in ("PP-OCRv6_det_small", "ch_ppocr_mobile_v2.0_cls_mobile", "PP-OCRv6_rec_small")
        )
        alphabet = ["", *self._reader.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        latin = [index for index, sign in enumerate(alphabet) if sign < "ƀ" or sign in "–—−‘’“”…"]
        self._latin = sorted(latin, key=lambda index: alphabet[index].lower())
        self._alphabet = [alphabet[index] for index in self._latin]
        letters, self._firsts = np.unique([sign.lower() for sign in self._alphabet], return_index=True)
        self._letters: list[str] = letters.tolist()

    def read(self, card: Picture) -> Page:
        """The text of a straightened card that lies any of the four ways up."""
        card = _evened(card)
        boxes, quarters = self._find(card), 0
        if _is_sideways(boxes):
            card, quarters = np.ascontiguousarray(np.rot90(card)), 1
            boxes = self._find(card)
        if self._is_upside_down(card, boxes):
            card, quarters = np.ascontiguousarray(np.rot90(card, 2)), quarters + 2
            boxes = self._find(card)  # Short words are missed when upside down.
        height, width = card.shape[:2]
        boxes = [box for box in boxes if box[2] - box[0] > 0.6 * (box[3] - box[1]) and box[3] - box[1] < 0.2 * height]
        spelled = {box: self._spell(_strip(card, box, *_QUICK)) for box in boxes}
        # Titles and labels are short, and matter most.
        unclear = [box for box, (text, sure) in spelled.items() if 2 < len(text) < 30 and min(sure) < 0.9]
        for box in sorted(unclear, key=lambda box: min(box[1], height - box[3]))[:_SECOND_LOOKS]:
            second = self._spell(_strip(card, box, *_CAREFUL))
            spelled[box] = max(spelled[box], second, key=lambda each: sum(sure - 0.7 for sure in each[1]))
        lines = [
            Line(text, left / width, top / height, right / width, bottom / height, certainty)
            for (left, top, right, bottom), (text, certainty) in spelled.items()
            if text and np.mean(certainty) > 0.5
        ]
        return Page(tuple(lines), quarters)

    def _find(self, card: Picture) -> list[Bounds]:
        """Where the lines are, the longest first."""
        size = np.array(card.shape[1::-1])
        small = np.maximum(1, np.round(size / size.max() * FINDING_LENGTH / 32)).astype(int) * 32
        view = cv2.resize(card, small.tolist(), interpolation=cv2.INTER_AREA)
        # Sharpened, as the network passes over blurred lines that can still be read.
        likely = _run(self._finder, cv2.addWeighted(view, 2, cv2.GaussianBlur(view, (0, 0), 3), -1, 0))[0]
        count, labels, stats, _ = cv2.connectedComponentsWithStats((likely > 0.25).astype(np.uint8), connectivity=4)
        boxes = []
        for label in range(1, count):
            left, top, width, height, pixels = stats[label]
            part = np.s_[top : top + height, left : left + width]
            if min(width, height) < 3 or likely[part][labels[part] == label].mean() < 0.45:
                continue
            # The network marks the core of a line, shrunk by this much.
            margin = 1.6 * pixels / (2 * (width + height))
            corners = np.array([[left - margin, top - margin], [left + width + margin, top + height + margin]])
            x0, y0, x1, y1 = np.clip(corners * size / small, 0, size).round().astype(int).ravel().tolist()
            boxes.append((x0, y0, x1, y1))
        return sorted(boxes, key=lambda box: box[0] - box[2])[:_MOST_LINES]

    def _is_upside_down(self, card: Picture, boxes: list[Bounds]) -> bool:
        """By the small network's vote, or where that is close, by which way up the text reads better."""
        strips = [_strip(card, box, *_QUICK) for box in boxes[:6]]
        starts = [cv2.resize(strip[:, :240], (192, _HEIGHT)) for strip in strips]
        votes = [_run(self._turner, start)[1] - _run(self._turner, start[::-1, ::-1])[1] for start in starts]
        if abs(sum(votes)) > 2:
            return bool(sum(votes) > 0)
        upright, inverted = (
            sum(sure**4 for strip in strips[:3] for sure in self._spell(strip[:, :320][::way, ::way])[1])
            for way in (1, -1)
        )
        return inverted > upright

    def _spell(self, strip: Picture) -> tuple[str, tuple[float, ...]]:
        """Small capitals leave the network torn between two cases, so the letter is chosen first and then its case."""
        steps = _run(self._reader, strip)[:, self._latin]
        letters = np.add.reduceat(steps, self._firsts, axis=1)
        letters[:, 0] *= 0.6  # It drops faint letters and spaces more often than it invents them.
        letters[:, self._letters.index(" ")] *= 4
        signs: list[tuple[str, float]] = []
        for letter, run in groupby(range(len(steps)), key=lambda step: int(letters[step].argmax())):
            if letter:
                step = max(run, key=lambda step: letters[step, letter])
                first, *following = self._firsts[letter : letter + 2]
                sign = self._alphabet[first + int(steps[step, first : following[0] if following else None].argmax())]
                same = [letter, *map(self._letters.index, _LOOKALIKES.get(sign, ""))]
                signs.append((sign, float(letters[step, same].sum())))
        text = "".join(sign for sign, _ in signs)
        return text.strip(), tuple(sure for _, sure in signs[len(text) - len(text.lstrip()) : len(text.rstrip())])


def _is_sideways(boxes: list[Bounds]) -> bool:
    return sum((right - left) - (bottom - top) for left, top, right, bottom in boxes) < 0


def _run(network: Any, picture: cv2.typing.MatLike) -> NDArray[np.float32]:
    batch = (picture.astype(np.float32) / 127.5 - 1).transpose(2, 0, 1)[None]
    return np.asarray(network.run(None, {network.get_inputs()[0].name: batch})[0][0])


def _evened(card: Picture) -> Picture:
    """As bright as under a good lamp."""
    gains = 240 / np.maximum(40, np.percentile(card[::4, ::4], 90, axis=(0, 1)))
    return np.asarray(np.clip(card * gains.astype(np.float32), 0, 255), np.uint8)


def _strip(card: Picture, box: Bounds, stretch: float, trim: float) -> Picture:
    left, top, right, bottom = box
    spare = round(trim * (bottom - top))
    line = card[top + spare : bottom - spare, left:right]
    width = int(np.clip(line.shape[1] / len(line) * _HEIGHT * stretch, 24, 1200))
    strip = cv2.resize(line, (width, _HEIGHT), interpolation=cv2.INTER_CUBIC)
    return np.asarray(cv2.copyMakeBorder(strip, 0, 0, 6, 6, cv2.BORDER_REPLICATE), np.uint8)
