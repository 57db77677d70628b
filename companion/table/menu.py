"""The menu that four buttons walk: the prompt's choices, and under More the side actions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.rules.engine import RULESETS, Position
from companion.rules.model import commands
from companion.rules.model.commands import Command, Seat
from companion.rules.model.pieces import FACES, Class, Colour, Race, Stat, Team
from companion.rules.model.state import Munchkin
from companion.rules.shared.play import Play
from companion.table.throws import Throw

Button = Literal["previous", "next", "ok", "undo"]
Gesture = Literal["tap", "hold", "long_hold"]

STEPS: dict[Stat, tuple[int, ...]] = {
    "level": (1, -1),
    "gear": (1, -1, 2, -2, 5),
    "health": (1, -1),
    "gold": (100, -100, 500, -500),
    "moves": (1, -1),
    "big_items": (1, -1),
}
BONUSES = (1, 2, 3, 4, 5, 10, -1, -2, -5)
ENHANCERS = ((5, 1), (10, 2), (-5, -1))


@dataclass(frozen=True)
class Folder:
    """An entry that opens more entries, or with the kinds "back" and "power_off" does just that.

    `about` is a colour for "player", "character" and "seat", a team for "cards", a monster's id for "monster",
    a die's index for "die".
    """

    kind: Literal[
        "more", "back", "player", "character", "cards", "monster", "die", "dice", "new_game", "seat",
        "power", "power_off",
    ]  # fmt: skip
    about: str = ""


Entry = Command | Folder
BACK, MORE, POWER, POWER_OFF = Folder("back"), Folder("more"), Folder("power"), Folder("power_off")


@dataclass(frozen=True)
class Cursor:
    """`index` is None until a button moves it off the likely choice."""

    path: tuple[Folder, ...] = ()
    index: int | None = None
    shows_code: bool = False


def entries(
    path: Sequence[Folder], choices: Sequence[Command], position: Position, throw: Throw | None, *, can_redo: bool
) -> tuple[Entry, ...]:
    if not path:
        return (*choices, MORE)
    folder = path[-1]
    inside: list[Entry] = []
    if folder == POWER:
        inside = [POWER_OFF]
    elif folder.kind in ("new_game", "seat"):
        inside = _seating([Colour(step.about) for step in path if step.kind == "seat"])
    elif folder.kind == "die" and throw:
        inside = [commands.CorrectDie(index=int(folder.about), value=face) for face in FACES[throw.roll.kind]]
    elif position.game and position.game.winners is None:
        inside = _in_play(folder, position.read())
    if folder == MORE:
        dice = [Folder("die", str(index)) for index in range(len(throw.roll.values))] if throw else []
        inside = [*dice, *inside, *([commands.Redo()] if can_redo else []), Folder("new_game")]
    return (BACK, *inside)


def _seating(colours: list[Colour]) -> list[Entry]:
    """Colours are picked in the order of play."""
    seats = tuple(Seat(colour=colour) for colour in colours)
    games = [commands.NewGame(mode=mode, players=seats) for mode in RULESETS if len(seats) > 1]
    return [*(Folder("seat", colour) for colour in Colour if colour not in colours), *games]


def _in_play(folder: Folder, play: Play) -> list[Entry]:
    game = play.game
    fight = game.fight if game.fight and not game.fight.outcome else None
    if folder == MORE:
        inside: list[Entry] = [Folder("player", player.colour) for player in game.players]
        if fight:
            inside += [Folder("cards", "munchkins"), Folder("cards", "monsters")]
            inside += [Folder("monster", monster.id) for monster in game.foes_at(fight.at)]
            inside += [Folder("dice")] if fight.dice else []
            inside += [commands.AddMonster(), commands.EndFight()]
        return inside
    if folder.kind == "cards" and fight:
        team: Team = "munchkins" if folder.about == "munchkins" else "monsters"
        return [commands.PlayCard(team=team, amount=amount) for amount in BONUSES]
    if folder.kind == "dice" and fight:
        dice = [(owner, index) for owner, values in fight.dice.items() for index in range(len(values))]
        return [commands.SetDie(owner=owner, index=index, value=face) for owner, index in dice for face in range(1, 7)]
    if folder.kind == "monster":
        return [
            *(commands.Enhance(monster=folder.about, level=level, treasures=loot) for level, loot in ENHANCERS),
            commands.Mate(monster=folder.about),
            *(commands.RemoveMonster(monster=folder.about, fate=fate) for fate in ("killed", "defeated", "gone")),
        ]
    if player := game.find(folder.about):
        return _character(player) if folder.kind == "character" else _player(play, player)
    return []


def _player(play: Play, player: Munchkin) -> list[Entry]:
    colour = player.colour
    stats = [stat for stat in STEPS if stat in play.rules.stats and (stat != "moves" or player is play.current)]
    inside: list[Entry] = [commands.Adjust(player=colour, stat=stat, by=by) for stat in stats for by in STEPS[stat]]
    inside.append(Folder("character", colour))
    if play.rules.has_board:
        inside += [commands.SacrificeLevel(player=colour), commands.UsePower(player=colour)]
    else:
        inside += [commands.StartFight(player=colour), commands.WinByCard(player=colour)]
    return [*inside, commands.Die(player=colour)]


def _character(player: Munchkin) -> list[Entry]:
    colour = player.colour
    races = [(race,) for race in Race] + [(*player.races, race) for race in Race if player.half_breed]
    classes = [(job,) for job in Class] + [(*player.classes, job) for job in Class if player.super_munchkin]
    return [
        *(commands.SetCharacter(player=colour, races=pick) for pick in ((), *races) if len(set(pick)) == len(pick) < 3),
        *(
            commands.SetCharacter(player=colour, classes=pick)
            for pick in ((), *classes)
            if len(set(pick)) == len(pick) < 3
        ),
        commands.SetCharacter(player=colour, half_breed=not player.half_breed),
        commands.SetCharacter(player=colour, super_munchkin=not player.super_munchkin),
    ]
