"""Random dice of every make, rendered once into shards of sprites."""

import math
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tools.training.chance import Chance, brightness, hsv
from tools.training.lettering import numerals, symbol
from vision.dice.reading import COLOURS, KINDS, Kind
from vision.dice.render.marks import PIPS, TILE, arc, filled, spots, stroked
from vision.dice.render.solids import Solid, cube, rotation, trapezohedron
from vision.dice.render.sprites import Colour, Lighting, Material, Sprite, render
from vision.pixels import Floats, Picture

SIDE = 80
SHARD = 2000
UNKNOWN = -1
"""A label that training ignores."""
OTHER_BODY = len(COLOURS)
RECORD = np.dtype(
    [
        ("pixels", "u1", (SIDE, SIDE, 5)),
        ("centre", "f4", 2),
        ("size", "f4"),
        ("mark", "f4", 2),
        ("down", "f4", 2),
        ("tilt", "f4", 2),
        ("shade", "u1", 3),
        *((label, "i1") for label in ("kind", "face", "body", "cocked")),
    ]
)


def _body(chance: Chance, light_share: float) -> tuple[Colour, int]:
    if chance.odds(light_share):
        return chance.light(), OTHER_BODY
    make = chance.choices(["named", "dark", "wood", "any"], [5, 2.2, 0.7, 3])[0]
    if make == "named":
        name = chance.choice(COLOURS)
        return chance.named(name), COLOURS.index(name)
    if make == "dark":
        return chance.dark(), OTHER_BODY
    return chance.brown() if make == "wood" else chance.colour(), UNKNOWN


def _ink(chance: Chance, body: Colour) -> Colour:
    while True:
        gold = hsv(chance.uniform(32, 55), chance.uniform(0.4, 0.9), chance.uniform(0.65, 1))
        blue, green, red = chance.named(chance.choice(["red"] * 5 + [*COLOURS]))
        fade = chance.uniform(0.6, 1)
        vivid = (blue * fade, green * fade, red * fade)
        ink = chance.choices(
            [chance.dark(), chance.light(), gold, vivid], [4.5, 4.5, 1.4, 2 + 3 * (brightness(body) < 0.3)]
        )[0]
        if math.dist(ink, body) > 0.28 + 0.25 * brightness(body):
            return ink


def _pattern(chance: Chance) -> Floats:
    make = chance.choice(["marble", "marble", "speckle", "speckle", "grain", "dirt"])
    if make == "marble":
        field = 0.5 + chance.clouds(SIDE + 32, chance.uniform(3, 10)) * chance.uniform(0.2, 0.6)
    elif make == "speckle":
        field = (chance.noise(SIDE + 32, chance.uniform(35, 100)) - chance.uniform(0, 1.1)) * chance.uniform(0.8, 2.5)
    elif make == "grain":
        field = 0.4 + 0.3 * chance.noise(SIDE + 32, chance.uniform(3, 8), chance.uniform(20, 60))
    else:
        field = (chance.clouds(SIDE + 32, chance.uniform(14, 30)) - 1.6) * 1.2
    return np.clip(field, 0, 1)


def _pips(chance: Chance, values: list[int], solid: Solid) -> list[Picture]:
    radius = chance.triangular(0.125, 0.265, 0.2)
    widest = min(0.62, 0.84 - radius, (math.sqrt(solid.radius**2 - 1) - radius) / 1.41)
    spread = max(radius * 1.7, chance.uniform(0.32, widest))
    ace = min(0.38, radius * chance.uniform(1.2, 2)) if chance.odds(0.25) else radius
    rows = max(spread * chance.uniform(1, 1.15), radius * 2.05)
    columns = max(radius * 1.25, min(spread, rows * chance.uniform(0.55, 1.15)))
    ringed = chance.odds(0.03)
    # Dice made in East Asia have a huge 1, and larger pips set close together on the low faces.
    eastern = chance.odds(0.15)
    if eastern:
        ace = chance.uniform(0.28, 0.42)
    tiles = []
    for value in values:
        across, down = (columns, rows) if value == 6 else (spread * chance.choice([-1, 1]), spread)
        centres = [(x * across, y * down) for x, y in PIPS[value]]
        size = ace if value == 1 else radius
        if eastern and value in (2, 3, 4):
            size = chance.uniform(0.19, 0.28 if value == 2 else 0.24)
            apart = size * chance.uniform(*((1.55, 1.9) if value == 3 else (1.25, 1.8)))
            upright = value == 2 and chance.odds(0.7)
            centres = [(0 if upright else x * apart, y * apart) for x, y in PIPS[value]]
        tile = spots(centres, size)
        tiles.append(tile & ~spots(centres, radius * 0.5) if ringed else tile)
    return tiles


def _monster_marks(chance: Chance) -> list[Picture]:
    look = chance.choice(["whole", "whole", "spot", "symbol", "symbol"])
    if look == "spot":
        return [spots([(0, 0)], chance.uniform(0.44, 0.85))] * 6
    if look == "symbol":
        return [symbol(chance)] * 6
    half, corner = chance.uniform(0.72, 1.02), chance.spread(0.02, 0.35)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * (half - corner)
    tile = filled([square]) | stroked([square], 2 * corner)
    if chance.odds(0.12):
        emblem = symbol(chance)
        # A round or small emblem on a coloured face would be a pipped die showing 1.
        if cv2.countNonZero(emblem & ~filled([arc(0, 0, 0.55, 0.55)])) > TILE**2 / 40:
            tile = tile & ~emblem
    return [tile] * 6


def _lighting(chance: Chance) -> Lighting:
    key = chance.uniform(0.15, 1)
    lamps = [((*chance.step(chance.spread(0.15, 2)), 1.0), key)]
    lamps += [
        ((*chance.step(chance.spread(0.4, 3)), 1.0), chance.uniform(0.05, 0.3)) for _ in range(chance.randrange(3))
    ]
    if chance.odds(0.3):
        lamps.append(((*chance.step(chance.uniform(0.2, 1.1)), 1.0), key / 2))
        lamps[0] = (lamps[0][0], key / 2)
    return Lighting(lamps, max(0.08, chance.uniform(0.75, 1.1) - key))


def _pose(chance: Chance, solid: Solid, kind: Kind) -> tuple[Solid, int]:
    """Tip the die away from the camera; it is cocked when a second face is nearly as square on as the first."""
    while True:
        wanted = chance.odds(0.05)
        tilt = chance.uniform(20, 54) if wanted else chance.triangular(0, 32 if kind == "d10" else 44, 7)
        turned = solid.turned(rotation(*chance.step(math.radians(tilt)), 0))
        angles = np.degrees(np.arccos(np.clip(turned.normals[:, 2], -1, 1)))
        lead = (angles[1:].min() - angles[0]) * (2.5 if kind == "d10" else 1)
        if 0 <= lead < 14 if wanted else lead > 14:
            return turned, 1 if wanted else 0 if lead > 24 else UNKNOWN


def random_die(chance: Chance, kind: Kind) -> tuple[Sprite, dict[str, int]]:
    """A sprite and its labels."""
    body, body_label = _body(chance, 0.33 if kind == "d6" else 0.12)
    fancy = chance.odds({"d6": 0.3, "d10": 0.55, "monster": 0}[kind])
    if kind == "d10":
        solid = trapezohedron(chance.spread(0.03, 0.25), chance.uniform(0.68, 0.8), chance.uniform(0.15, 0.42))
        halves = [chance.sample(range(first, 11, 2), 5) for first in chance.sample([1, 2], 2)]
        values = halves[0] + halves[1] if chance.odds(0.7) else chance.sample(range(1, 11), 10)
        marks, inks = numerals(chance, values), [_ink(chance, body)] * 10
    else:
        solid = cube(chance.uniform(0.04, 0.42), chance.uniform(1.34, 1.55) if chance.odds(0.45) else 1.7)
        values = [*chance.choice([(1, 2, 3), (2, 3, 1), (3, 1, 2), (1, 3, 2), (2, 1, 3), (3, 2, 1)])]
        values = [7 - value if chance.odds(0.5) else value for value in values]
        values += [7 - value for value in reversed(values)]
        if kind == "d6":
            marks, inks = _pips(chance, values, solid), [_ink(chance, body)] * 6
            if brightness(body) > 0.7 and chance.odds(0.25):
                other = chance.choice([inks[0], chance.named("blue")])
                inks = [chance.named("red") if value in (1, 4) else other for value in values]
        else:
            chance.shuffle(values)
            body = chance.choices([chance.light(), chance.dark(), hsv(36, 0.35, 0.8)], [5, 4, 0.6])[0]
            marks, inks = _monster_marks(chance), [chance.named(COLOURS[value - 1]) for value in values]
    vein = chance.near(body, 0.3) if chance.odds(0.6) else chance.anything()
    if fancy and math.dist(vein, body) > 0.3:
        body_label = UNKNOWN
        if math.dist(vein, inks[0]) < 0.35:
            vein = ((vein[0] + body[0]) / 2, (vein[1] + body[1]) / 2, (vein[2] + body[2]) / 2)
    polish = chance.spread(30, 700)
    material = Material(
        body,
        marks,
        inks,
        vein,
        _pattern(chance) if fancy else None,
        dent=chance.uniform(0, 0.4) if kind == "monster" or chance.odds(0.25) else chance.uniform(0.4, 1.6),
        gloss=chance.spread(0.03, 0.7) * (1 if kind == "monster" else max(1, polish / 70)),
        polish=polish,
        ripple=chance.uniform(0, 0.12) if chance.odds(0.5) else 0,
        clarity=chance.uniform(0.2, 0.75) if kind != "monster" and chance.odds(0.16 if kind == "d10" else 0.1) else 0,
    )
    solid, cocked = _pose(chance, solid, kind)
    sprite = render(
        solid, material, _lighting(chance), SIDE, chance.spread(9, 50), aside=not cocked and chance.odds(0.35)
    )
    labels = {"kind": KINDS.index(kind), "face": values[0] - 1, "cocked": cocked}
    return sprite, labels | {"body": body_label if kind == "d6" else UNKNOWN}


def write_shard(folder: Path, number: int) -> None:
    """Render shard `number` into `folder`, unless it is there already."""
    path, chance = folder / f"dice-{number:03}.npy", Chance(number)
    if path.exists():
        return
    records = np.zeros(SHARD, RECORD)
    for record in records:
        sprite, labels = random_die(chance, chance.choices(KINDS, [5.5, 3, 1.5])[0])
        for field, value in (vars(sprite) | labels).items():
            record[field] = value
        record["shade"] = np.median(
            sprite.pixels[(sprite.pixels[..., 3] > 0) & (sprite.pixels[..., 4] == 0)][::5, :3], 0
        )
    unfinished = folder / f"unfinished-{number}.npy"
    np.save(unfinished, records)
    unfinished.replace(path)


class Stock:
    """The sprites in a folder's shards, by kind."""

    def __init__(self, folder: Path) -> None:
        self._shards = [np.asarray(np.load(file, mmap_mode="r")) for file in sorted(folder.glob("dice-*.npy"))]
        kinds = np.concatenate([shard["kind"] for shard in self._shards])
        self._places = {kind: np.flatnonzero(kinds == number) for number, kind in enumerate(KINDS)}
        self._shades = np.concatenate([shard["shade"] for shard in self._shards]).astype(np.float32)
        self._tilts = np.concatenate([shard["tilt"] for shard in self._shards])

    def pick(self, chance: Chance, kind: Kind) -> tuple[Sprite, Any]:
        """A sprite, and the record that holds its labels."""
        return self._at(self._places[kind][chance.randrange(len(self._places[kind]))])

    def match(self, chance: Chance, record: Any) -> Sprite:
        """Another d6 of nearly the same colour, seen from nearly the same side."""
        places = self._places["d6"][chance.arrays.integers(len(self._places["d6"]), size=500)]
        unlike = np.abs(self._shades[places] - record["shade"]).sum(1)
        unlike += 60 * np.abs(self._tilts[places] - record["tilt"]).sum(1)
        return self._at(places[unlike.argmin()])[0]

    def _at(self, place: int) -> tuple[Sprite, Any]:
        shard, row = divmod(int(place), SHARD)
        record = self._shards[shard][row]
        centre, mark, down, tilt = (tuple(record[field].tolist()) for field in ("centre", "mark", "down", "tilt"))
        return Sprite(record["pixels"], centre, float(record["size"]), mark, down, tilt), record
