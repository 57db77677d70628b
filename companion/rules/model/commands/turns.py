"""Dice, turns and seats."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.rules.model.commands.base import MAX_DICE, Addition, Answer, Command, Faces, Name
from companion.rules.model.pieces import FACES, Colour, DieKind
from companion.rules.model.state import Options


class Roll(Answer):
    """Dice as they fell. `rollers` says whose each die is; without it they go in the order the prompt asks."""

    type: Literal["roll"] = "roll"
    kind: DieKind
    values: Faces
    rollers: Annotated[tuple[Colour, ...], Field(max_length=MAX_DICE)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not set(self.values) <= set(FACES[self.kind]):
            raise ValueError(f"the faces of this die are {', '.join(map(str, FACES[self.kind]))}")
        if self.rollers and len(self.rollers) != len(self.values):
            raise ValueError("rollers must name one player for each die")
        return self


class EndTurn(Answer):
    """Give Charity and end the turn."""

    type: Literal["end_turn"] = "end_turn"


class KickOpenTheDoor(Answer):
    """Card game: say whether the Door card is a monster."""

    type: Literal["kick_open_the_door"] = "kick_open_the_door"
    monster: bool


class LookForTrouble(Answer):
    """Take a fight that is optional: with a free monster, one that ignores you, or one from your hand."""

    type: Literal["look_for_trouble"] = "look_for_trouble"


class LootTheRoom(Answer):
    """Card game: Loot the Room."""

    type: Literal["loot_the_room"] = "loot_the_room"


class SkipLooting(Answer):
    """Card game: leave the looting order to the table."""

    type: Literal["skip_looting"] = "skip_looting"


class StartTurn(Command):
    """Start this player's turn now."""

    type: Literal["start_turn"] = "start_turn"
    player: Colour


class AddPlayer(Command):
    """Seat another player, last in the order of play."""

    type: Literal["add_player"] = "add_player"
    colour: Colour
    name: Name | None = None


class RemovePlayer(Command):
    """Take a player out of the game."""

    type: Literal["remove_player"] = "remove_player"
    player: Colour


class SetOptions(Addition):
    """Change the options that are given."""

    type: Literal["set_options"] = "set_options"
    options: Options
