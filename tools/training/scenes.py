"""Training examples: a picture and its labels, for each of the three networks."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tools.training import camera
from tools.training.chance import Chance
from tools.training.dice import UNKNOWN, Stock
from tools.training.surroundings import SURFACE, busy_surface, surface, thing
from vision.dice import patches
from vision.dice.finder import Finder
from vision.dice.reading import KINDS, Kind
from vision.dice.render.sprites import Placed, Shadow, Sprite, lay
from vision.pixels import Floats, Picture

FINDER_SIDE = 112
INK_SIDE = 12
Example = tuple[Picture, dict[str, Floats | float]]


class Scenes:
    """An endless supply of examples. Surfaces and clutter are kept for reuse and replaced bit by bit."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.chance = chance = Chance(seed)
        self._stock = Stock(folder)
        self._surfaces = [surface(chance) for _ in range(300)]
        self._busy = [busy_surface(chance) for _ in range(200)]
        self._things = [thing(chance) for _ in range(800)]
        self._finder = Finder(folder) if (folder / "finder.onnx").exists() else None
        self._alarms: list[Picture] = []

    def _patch_of_surface(self, side: int, zoom: float, busy: float = 0.1) -> Picture:
        chance = self.chance
        matrix = cv2.getRotationMatrix2D((0, 0), chance.choice([0, 90, *chance.arrays.uniform(0, 360, 4)]), 1 / zoom)
        matrix[:, 2] = chance.arrays.uniform(0.15, 0.85, 2) * SURFACE - matrix[:, :2].sum(1) * side / 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        page = chance.choice(self._busy if chance.odds(busy) else self._surfaces)
        return np.asarray(cv2.warpAffine(page, matrix, (side, side), None, flags, cv2.BORDER_REFLECT), np.uint8)

    def _ground(self, side: int, zoom: float, busy: float = 0.1) -> Picture:
        """A surface; the share `busy` of them is a poster, a keyboard or cards."""
        chance = self.chance
        for kept, make, often in (
            (self._surfaces, surface, 1),
            (self._busy, busy_surface, 1),
            (self._things, thing, 5),
        ):
            if chance.odds(often * side / 10_000):
                kept[chance.randrange(len(kept))] = make(chance)
        ground = self._patch_of_surface(side, zoom, busy)
        while chance.odds(0.2):
            # The rim or corner of a tray, a mat or a sheet of paper.
            centre = tuple(chance.arrays.uniform(-0.3, 1.3, 2) * side)
            sides = (side * chance.uniform(1, 3), side * chance.spread(0.05, 2))
            corners = cv2.boxPoints((centre, sides, chance.choice([0, 90, chance.uniform(0, 180)])))
            mask = cv2.fillConvexPoly(np.zeros((side, side), np.uint8), corners.astype(np.int32), (255,))
            cv2.copyTo(self._patch_of_surface(side, zoom), mask, ground)
        return ground

    def _clutter(self, at: tuple[float, float], size: float) -> Placed:
        return Placed(self.chance.choice(self._things), at, size, self.chance.angle())

    def _kind(self) -> Kind:
        return self.chance.choices(KINDS, [6, 2, 2])[0]

    def _beside(self, other: Placed, sprite: Sprite | None = None) -> Placed:
        """A die that touches `other`, or nearly."""
        chance = self.chance
        size = other.size * chance.spread(0.82, 1.22)
        x, y = chance.step((size + other.size) / 2 * chance.uniform(0.97, 1.45))
        sprite = sprite or self._stock.pick(chance, self._kind())[0]
        return Placed(sprite, (other.at[0] + x, other.at[1] + y), size, chance.angle())

    def _pressed(self, die: Placed, record: Any) -> list[Placed]:
        """d6 pushed flush against `die` in a row or a block, mostly of its own colour, so that no edge parts them."""
        chance, others = self.chance, []
        pitch = die.size * chance.uniform(0.97, 1.08) / math.sqrt(1 + 0.7 * math.hypot(*die.sprite.tilt))
        ways = chance.choice([(1,), (1j,), (1, -1), (1j, -1j), (1, 1j), (1, 1j, 1 + 1j), (1, -1, 1j), (1, 1j, -1, -1j)])
        turn = chance.choice([1, -1]) * complex(math.cos(die.angle), math.sin(die.angle))
        for way in ways:
            sprite = self._stock.match(chance, record) if chance.odds(0.8) else self._stock.pick(chance, "d6")[0]
            slide = chance.gauss(0, 0.25 if len(ways) < 3 else 0.06)
            at = complex(*die.at) + way * complex(1, slide) * turn * pitch
            size, angle = die.size * chance.uniform(0.94, 1.06), die.angle + chance.gauss(0, 0.06)
            others.append(Placed(die.sprite if chance.odds(0.15) else sprite, (at.real, at.imag), size, angle))
        return others

    def _blend_in(self, ground: Picture, record: Any) -> bool:
        """Now and then, give the surface the die's own colour: white on white, black on black."""
        if not self.chance.odds(0.17):
            return False
        colour, grain = record["shade"] * self.chance.triangular(0.75, 1.15, 1), self.chance.uniform(0.05, 0.3)
        ground[:] = np.clip(colour + (ground - np.array(cv2.mean(ground)[:3])) * grain, 0, 255)
        return True

    def _shadow(self, is_faint: bool) -> Shadow:
        shadow = camera.shadow(self.chance)
        return replace(shadow, darkness=shadow.darkness * self.chance.uniform(0.25, 1)) if is_faint else shadow

    def _frost(self, die: Placed) -> Placed:
        """Now and then, soften the outline but not the top face, as a shallow focus or a frosted floor does."""
        if not self.chance.odds(0.06):
            return die
        pixels = die.sprite.pixels.copy()
        soft = cv2.GaussianBlur(np.ascontiguousarray(pixels[..., :4]), (0, 0), self.chance.uniform(1.5, 3.5))
        sharp = np.clip(soft[..., 3:] / 255 * 5 - 4, 0, 1)
        pixels[..., :4] = pixels[..., :4] * sharp + soft * (1 - sharp)
        return replace(die, sprite=replace(die.sprite, pixels=pixels))

    def _glint(self, die: Placed) -> Placed:
        """Now and then, reflect a tube or a window in the die: a streak that bends around the rims of its marks."""
        chance = self.chance
        if not chance.odds(0.33):
            return die
        pixels = die.sprite.pixels.copy()
        side, dents = len(pixels), cv2.GaussianBlur(pixels[..., 4], (0, 0), chance.uniform(1.5, 3)) / np.float32(255)
        y, x = (
            np.indices((side, side), np.float32) - np.float32(die.sprite.mark[::-1])[:, None, None]
        ) / die.sprite.size
        across, along = chance.step(1)
        slope = x * across + y * along + chance.gauss(0, 0.17) + chance.noise(side, 5) * chance.uniform(0, 0.08)
        slope += cv2.Sobel(dents, cv2.CV_32F, 1, 0) * (across * chance.uniform(0, 0.4)) + dents * chance.gauss(0, 0.4)
        length = ((x * along - y * across + chance.gauss(0, 0.12)) / chance.uniform(0.15, 0.5)) ** 4
        shine = np.exp(-np.minimum((slope / chance.spread(0.015, 0.07)) ** 2 + length, 20)) * chance.uniform(0.25, 0.95)
        if chance.odds(0.5):
            rims = np.exp(-(((dents - chance.uniform(0.12, 0.3)) / 0.09) ** 2)) * (dents > 0.02)
            shine = np.maximum(shine, rims * np.exp(-((slope / 0.22) ** 2)) * chance.uniform(0.3, 0.9))
        pixels[..., :3] += ((pixels[..., 3:4] - pixels[..., :3]) * shine[..., None]).astype(np.uint8)
        return replace(die, sprite=replace(die.sprite, pixels=pixels))

    def finder(self) -> Example:
        """A tray with some dice. Each cell says whether a die is centred near it, where, and how large."""
        chance, side = self.chance, FINDER_SIDE
        ground = self._ground(side, chance.spread(0.35, 2), busy=0.25)
        size = chance.spread(*chance.choices([(8, 42), (42, 220), (2, 7)], [17, 2, 1])[0])
        dice: list[Placed] = []
        is_faint = False
        for _ in range(chance.randint(0, 2 + int(min(6, 110 / size)))):
            kind = self._kind()
            sprite, record = self._stock.pick(chance, kind)
            anywhere = (chance.uniform(0, side), chance.uniform(0, side))
            die = Placed(sprite, anywhere, size * chance.spread(0.85, 1.2), chance.angle())
            if not dice:
                is_faint = self._blend_in(ground, record)
            elif chance.odds(0.35):
                die = self._beside(dice[-1], dice[-1].sprite if chance.odds(0.35) else sprite)
            is_pressed = kind == "d6" and die.sprite is sprite and chance.odds(0.2)
            group = [die, *(self._pressed(die, record) if is_pressed else [])]
            dice += [
                self._frost(one)
                for one in group
                if all(math.dist(one.at, other.at) > 0.48 * (one.size + other.size) for other in dice)
            ]
        clutter = [
            self._clutter((chance.uniform(0, side), chance.uniform(0, side)), chance.spread(5, 70))
            for _ in range(chance.choice([0, 0, 1, 2, 4, 7]))
        ]
        lay(ground, clutter + dice, self._shadow(is_faint))
        picture = camera.record(chance, camera.expose(chance, ground, wild=True), side, coarsest=0.9, blurriest=0.9)
        if chance.odds(0.25):
            # A picture may have blank margins.
            edge = chance.randrange(side // 3, side)
            picture[:, edge : edge + chance.choice([12, side])] = cv2.mean(picture)[:3]
            cells = _cells([die for die in dice if die.at[0] < edge + 0.15 * die.size])
            cells[:, :, edge // patches.FINDER_STRIDE + 1 :] = 0
            return picture, {"cells": cells}
        return picture, {"cells": _cells(dice)}

    def _close_up(self, die: Placed, record: Any, side: int) -> Picture:
        chance, around = self.chance, []
        ground = self._ground(side, chance.spread(0.6, 3.5))
        is_faint = self._blend_in(ground, record)
        if chance.odds(0.15):
            x, y = chance.step(die.size * chance.uniform(0.5, 1.2))
            around.append(self._clutter((die.at[0] + x, die.at[1] + y), die.size * chance.spread(0.4, 2)))
        if KINDS[record["kind"]] == "d6" and chance.odds(0.16):
            around += self._pressed(die, record)
        else:
            while chance.odds(0.2):
                around.append(self._beside(die, die.sprite if chance.odds(0.4) else None))
        lay(ground, [*around, self._frost(self._glint(die))], self._shadow(is_faint))
        return ground

    def _false_alarm(self, finder: Finder, side: int) -> Picture:
        """A place in a scene without dice at which the trained finder comes nearest to seeing one."""
        chance, wide = self.chance, 384
        while not self._alarms:
            ground = self._ground(wide, chance.spread(0.8, 2.5), busy=0.65)
            places = chance.arrays.uniform(0, wide, (chance.randint(0, 14), 2))
            lay(ground, [self._clutter((x, y), chance.spread(18, 110)) for x, y in places], camera.shadow(chance))
            found = [replace(one.place, angle=chance.angle()) for one in finder.find(ground, faintest=-3.5)[:12]]
            self._alarms = [patches.cut(ground, place, patches.FACE_SPAN, side) for place in found]
        return self._alarms.pop()

    def _tray(self, side: int) -> Placed:
        """A whole tray, with its rim, where a die would be."""
        chance, pixels = self.chance, np.zeros((side, side, 5), np.uint8)
        inset, rim = round(side * chance.uniform(0.09, 0.2)), chance.randint(1, 4)
        pixels[inset:-inset, :, :4] = cv2.cvtColor(self._patch_of_surface(side, 0.4), cv2.COLOR_BGR2BGRA)[inset:-inset]
        floor = np.s_[inset + rim : -inset - rim, rim:-rim, :3]
        pixels[floor] = self._patch_of_surface(side, 0.4)[floor]
        centre = (side / 2, side / 2)
        sprite = Sprite(pixels, centre, math.sqrt(side * (side - 2 * inset)))
        return Placed(sprite, centre, side / patches.FACE_SPAN * chance.spread(0.85, 1.25), chance.angle())

    def _no_die(self, side: int) -> Picture:
        """What the finder may mistake for a die: clutter, surface, part of a die, a gap, a shadow, dice from afar."""
        chance, size, middle = self.chance, side / patches.FACE_SPAN, side / 2
        if self._finder and chance.odds(0.35):
            return self._false_alarm(self._finder, side)
        mistakes = {"clutter": 6, "surface": 3, "part": 1.4, "gap": 0.9, "seam": 0.9, "afar": 0.8, "shadow": 0.7}
        mistake = chance.choices(list(mistakes), list(mistakes.values()))[0]
        things = []
        if mistake == "clutter":
            for spread in (0.08, 0.6, 0.8)[: chance.choice([1, 1, 2, 3])]:
                at = (chance.gauss(middle, size * spread), chance.gauss(middle, size * spread))
                things.append(self._clutter(at, size * chance.spread(0.6, 1.3 if chance.odds(0.6) else 4)))
        elif mistake == "part":
            size *= chance.spread(2.4, 6)
            x, y = chance.step(size * chance.uniform(0, 0.6))
            things = [Placed(self._stock.pick(chance, self._kind())[0], (middle + x, middle + y), size, chance.angle())]
        elif mistake == "gap":
            size *= chance.spread(0.5, 1.2)
            x, y = chance.step(size * chance.uniform(0.52, 0.95))
            for sign in (1, -1)[: chance.randint(1, 2)]:
                sprite = self._stock.pick(chance, self._kind())[0]
                things.append(Placed(sprite, (middle + sign * x, middle + sign * y), size, chance.angle()))
        elif mistake == "seam":
            sprite, record = self._stock.pick(chance, "d6")
            die = Placed(sprite, (0, 0), size * chance.spread(0.5, 1.15), chance.angle())
            things = [die, *self._pressed(die, record)]
            x, y = middle - np.multiply(things[1].at, chance.uniform(0.42, 0.58))
            things = [replace(one, at=(one.at[0] + x, one.at[1] + y)) for one in things]
        elif mistake == "shadow":
            ground, (x, y) = self._ground(side, 2), chance.step(chance.uniform(0.7, 1.15))
            sprite = self._stock.pick(chance, self._kind())[0]
            die = Placed(sprite, (middle - x * size, middle - y * size), size, chance.angle())
            lay(ground, [die], Shadow((x, y), chance.spread(0.02, 0.1), chance.uniform(0.35, 0.85)))
            return ground
        elif mistake == "afar":
            size *= chance.spread(0.08, 0.3)
            for _ in range(chance.randint(1, 6)):
                at = (chance.gauss(middle, side / 6), chance.gauss(middle, side / 6))
                things.append(Placed(self._stock.pick(chance, self._kind())[0], at, size, chance.angle()))
            if chance.odds(0.3):
                # One or two specks in a tray are too like pips to be taught as no die.
                things = [self._tray(side), *(things if len(things) > 3 else [])]
        ground = self._ground(side, chance.spread(0.5, 3), busy=0.1 if things else 0.7)
        lay(ground, things, self._shadow(chance.odds(0.4)))
        return ground

    def face(self) -> Example:
        """One die, or none, about as well centred as the finder leaves it."""
        chance, side = self.chance, 64
        labels: dict[str, Floats | float] = {"face": UNKNOWN, "body": UNKNOWN, "cocked": UNKNOWN}
        wild = chance.odds(0.35)
        if chance.odds(0.3):
            ground = self._no_die(side)
            labels |= {"kind": patches.NO_DIE, "place": np.zeros(3, np.float32), "pose": np.zeros(4, np.float32)}
            labels["tilt"] = np.zeros(2, np.float32)
            labels["ink"] = np.zeros((INK_SIDE, INK_SIDE), np.float32)
        else:
            kind = chance.choices(KINDS, [7, 1.6, 1.9])[0]
            sprite, record = self._stock.pick(chance, kind)
            growth, middle = chance.gauss(0, 0.12), (side - 1) / 2
            size = side / patches.FACE_SPAN * math.exp(growth)
            die = Placed(sprite, (chance.gauss(middle, size * 0.06), chance.gauss(middle, size * 0.06)), size)
            die = replace(die, angle=chance.angle())
            ground = self._close_up(die, record, side)
            wild = wild and kind != "monster"
            labels |= {name: float(record[name]) for name in ("kind", "face", "body", "cocked")} | _mark(die, side)
            labels["place"] = np.array([*_offset(die.at, side), growth / patches.OFFSET_UNIT], np.float32)
            labels["tilt"] = die.matrix[:, :2] @ sprite.tilt * (sprite.size / size / patches.TILT_UNIT)
            if wild:
                labels["body"] = UNKNOWN
            if chance.odds(0.05):
                # The picture ends here, and a patch repeats its last pixels.
                inside = chance.uniform(-0.1, 0.75)
                edge = min(side - 1, int(die.at[0] + inside * size))
                ground[:, edge:] = ground[:, edge, None]
                if inside < 0.42:
                    labels |= {"face": UNKNOWN, "cocked": UNKNOWN}
        lit = camera.expose(chance, ground, wild=wild, burnt=0.25 if labels["kind"] == KINDS.index("monster") else 0.1)
        picture = camera.record(chance, lit, patches.FACE_SIDE, coarsest=0.62, blurriest=1.6)
        return (
            (picture, labels) if labels["kind"] > KINDS.index("d10") or _is_legible(picture, die, side) else self.face()
        )

    def numeral(self) -> Example:
        """A d10's top numeral, mostly near the centre and upright."""
        chance, side = self.chance, 56
        sprite, record = self._stock.pick(chance, "d10")
        size, lost = side / patches.NUMERAL_SPAN * math.exp(chance.gauss(0, 0.1)), chance.odds(0.18)
        upright = math.atan2(*sprite.down)
        die = Placed(sprite, (0, 0), size, upright + chance.gauss(0, 1.2 if lost else 0.2))
        at = chance.arrays.normal((side - 1) / 2, size * (0.11 if lost else 0.045), 2) - die.matrix @ (*sprite.mark, 1)
        die = replace(die, at=(float(at[0]), float(at[1])))
        lit = camera.expose(chance, self._close_up(die, record, side), wild=True, burnt=0.05)
        picture = camera.record(chance, lit, patches.NUMERAL_SIDE, coarsest=0.65, blurriest=1.5)
        if not _is_legible(picture, die, side):
            return self.numeral()
        return picture, {"face": UNKNOWN if record["cocked"] == 1 else float(record["face"])} | _mark(die, side)


def _is_legible(picture: Picture, die: Placed, side: int) -> bool:
    """Whether the top face's ink still shows. Without this check, any blank lump would be learnt as a die."""
    matrix = die.matrix * (len(picture) / side)
    ink = cv2.warpAffine(np.ascontiguousarray(die.sprite.pixels[..., 4]), matrix, picture.shape[:2])
    on, around = (
        cv2.inRange(ink, 128, 255),
        cv2.inRange(cv2.subtract(cv2.dilate(ink, None, iterations=2), ink), 160, 255),
    )
    return math.dist(cv2.mean(picture, on), cv2.mean(picture, around)) > 0.12 * 2 * patches.blank(picture) + 4


def _offset(point: tuple[float, float] | Floats, side: int) -> Floats:
    return (np.array(point, np.float32) - (side - 1) / 2) / np.float32(side * patches.OFFSET_UNIT)


def _mark(die: Placed, side: int) -> dict[str, Floats | float]:
    matrix = die.matrix
    down = matrix[:, :2] @ die.sprite.down * die.sprite.size / die.size
    ink = cv2.warpAffine(np.ascontiguousarray(die.sprite.pixels[..., 4]), matrix, (side, side))
    return {
        "pose": np.array([*_offset(matrix @ (*die.sprite.mark, 1), side), *down], np.float32),
        "ink": cv2.resize(ink, (INK_SIDE, INK_SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255,
    }


def _cells(dice: list[Placed]) -> Floats:
    """Per cell: die or not, the offset to its centre in strides, its log size, and how much the cell counts."""
    stride, (smallest, largest) = patches.FINDER_STRIDE, patches.FINDER_SIZES
    y, x = np.indices((FINDER_SIDE // stride,) * 2, np.float32) * stride + (stride - 1) / 2
    cells = np.zeros((5, *x.shape), np.float32)
    cells[4] = 1
    nearest = np.full(x.shape, np.inf, np.float32)
    for die in dice:
        if not smallest * 0.7 < die.size < largest * 1.5:
            continue
        away, margin = np.hypot(die.at[0] - x, die.at[1] - y), 0.15 * die.size
        cells[4][(away < max(7, 0.42 * die.size)) & (cells[0] == 0)] = 0
        if smallest <= die.size <= largest and all(-margin <= at < FINDER_SIDE + margin for at in die.at):
            own = (away <= max(away.min(), 0.25 * die.size)) & (away < nearest)
            nearest[own] = away[own]
            cells[0][own], cells[4][own] = 1, 1.5 / math.sqrt(max(1, own.sum()))
            cells[1][own], cells[2][own] = (die.at[0] - x[own]) / stride, (die.at[1] - y[own]) / stride
            cells[3][own] = math.log(die.size / patches.FINDER_UNIT)
    return cells
