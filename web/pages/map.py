"""Where everything is drawn on the map. A room is `CELL` units square, and the Entrance's corner is the origin."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import ceil, sqrt
from typing import NamedTuple

from companion.rules.model.commands import Command, RunTo, Walk
from companion.rules.model.facts import ARROW
from companion.rules.model.pieces import ENTRANCE, OFFSET, Cell, Colour, Side, beside, parse_link_key
from companion.rules.model.state import Game, Monster, Munchkin
from companion.rules.quest.forecast import Forecast
from companion.rules.quest.monster_turn import Path
from companion.table import View
from companion.words import Words

CELL = 100
MARGIN = 12
NEAR = 5
"""Rooms across a phone's window on the map, so that each is big enough for a thumb."""
LONGEST_LABEL = 15
ARROW_FACTS = [(colour, fact.name) for colour, fact in ARROW.items()]


class Tile(NamedTuple):
    at: Cell
    label: str
    token: str | None
    arrows: tuple[tuple[Colour, str], ...]


class Piece(NamedTuple):
    """A munchkin or a monster, by its top left corner."""

    who: Munchkin | Monster
    x: int
    y: int
    size: int


class Move(NamedTuple):
    """A line of the Monster Turn's checklist. `way` is how many rooms the standie goes in which direction."""

    number: int
    monster: Monster
    path: Path
    way: list[tuple[Side, int]]

    @property
    def lane(self) -> int:
        """How far into each room its trail is drawn, so that trails lie side by side."""
        return 38 + self.number % 5 * 7


class Map:
    def __init__(self, view: View, game: Game, words: Words) -> None:
        self.view, self.game, self.words = view, game, words
        self.rooms = {room.at: room for room in game.rooms}

    @cached_property
    def inputs(self) -> object:
        """All that the floor, what stands on it, the forecast and the checklist depend on."""
        view, game = self.view, self.game
        places = [(player.colour, player.at, player.dead) for player in game.players]
        turn = view.marks.game_id, game.turn.player, game.turn.number, game.phase == "setup", bool(game.fight)
        board = game.rooms, game.links, game.monsters, game.piles, game.monster_turn, view.box.entries
        asked = view.prompt.about.get("at"), view.prompt.about.get("side")
        return places, turn, asked, game.rolled, game.options.forecast, bool(self.moves), board

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        tiles = []
        for room in self.game.rooms:
            facts, name = self.view.box[room.face].facts, self.words.subject(room.face)
            label = name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
            arrows = tuple((colour, str(side)) for colour, fact in ARROW_FACTS if (side := facts.get(fact)) in OFFSET)
            tiles.append(Tile(room.at, label, room.token, arrows))
        return tuple(tiles)

    @cached_property
    def links(self) -> tuple[tuple[Cell, Side, str], ...]:
        play = self.view.position.read()
        fixed = [(ENTRANCE, side, link) for side in Side if (link := play.known_link(ENTRANCE, side))]
        laid = [(*parse_link_key(key), link) for key, link in self.game.links.items()]
        return tuple(link for link in (*fixed, *laid) if link[0] in self.rooms or beside(*link[:2]) in self.rooms)

    @cached_property
    def _pieces(self) -> list[Piece]:
        crowds: dict[Cell, list[Munchkin | Monster]] = defaultdict(list)
        everyone: list[Munchkin | Monster] = [*self.game.players, *self.game.monsters]
        for who in everyone:
            crowds[who.at].append(who)
        pieces = []
        for (x, y), crowd in crowds.items():
            columns = ceil(sqrt(len(crowd)))
            rows = ceil(len(crowd) / columns)
            size = min(54, 84 // columns, 62 // rows)
            left, top = x * CELL + (CELL - columns * size) // 2, y * CELL + 61 - rows * size // 2
            for place, who in enumerate(crowd):
                pieces.append(Piece(who, left + place % columns * size, top + place // columns * size, size))
        return pieces

    @property
    def munchkins(self) -> list[Piece]:
        return [piece for piece in self._pieces if isinstance(piece.who, Munchkin)]

    @property
    def monsters(self) -> list[Piece]:
        return [piece for piece in self._pieces if isinstance(piece.who, Monster)]

    @cached_property
    def actor(self) -> Munchkin:
        return self.game.find(self.view.prompt.player) or self.view.position.read().current

    @cached_property
    def exits(self) -> dict[Cell, Command]:
        """The cells that a tap walks or runs to."""
        at = self.actor.at
        return {beside(at, way.side): way for way in self.view.prompt.choices if isinstance(way, Walk | RunTo)}

    @cached_property
    def forecast(self) -> Forecast | None:
        """None once the Monster Die has fallen."""
        return None if self.game.rolled else self.view.forecast

    @cached_property
    def empty_cells(self) -> list[Cell]:
        return sorted({beside(at, side) for at in self.rooms for side in Side} - self.rooms.keys())

    @cached_property
    def moves(self) -> list[Move]:
        """The standies to move after a Monster Turn, until the next player has got going."""
        game, last = self.game, self.game.monster_turn
        has_begun = game.turn.spent or game.agenda or game.phase != "movement" or (game.fight and game.fight.announced)
        if not last or last.turn != game.turn.number - 1 or has_begun:
            return []
        paths = [(monster, last.paths[monster.id]) for monster in game.monsters if monster.id in last.paths]
        moved = [(monster, path) for monster, path in paths if len(path.rooms) > 1 and path.rooms[-1] == monster.at]
        return [Move(number, monster, path, _way(path)) for number, (monster, path) in enumerate(moved, 1)]

    def frame(self, *, is_near: bool = False, extra: Iterable[Cell] = ()) -> tuple[int, int, int, int]:
        """An SVG viewBox for the whole dungeon, or for the part of it near the player who is asked."""
        focus = self.view.prompt.about.get("at") or self.actor.at
        cells = [*self.rooms, *self.exits, focus, *extra]
        spans = []
        for axis, most in enumerate((NEAR, NEAR - 1)):
            low, high = min(cell[axis] for cell in cells), max(cell[axis] for cell in cells)
            if is_near and high - low >= most:
                low = max(low, min(focus[axis] - 2, high - most + 1))
                high = low + most - 1
            padding = MARGIN + (CELL // 2 if high == low else 0)
            spans.append((low * CELL - padding, (high - low + 1) * CELL + 2 * padding))
        return spans[0][0], spans[1][0], spans[0][1], spans[1][1]


def _way(path: Path) -> list[tuple[Side, int]]:
    dx, dy = (end - start for start, end in zip(path.rooms[0], path.rooms[-1], strict=True))
    return [(side, count) for side, (x, y) in OFFSET.items() if (count := x * dx + y * dy) > 0]
