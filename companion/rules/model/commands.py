"""Everything that anyone can tell the table. Each docstring is also the command's entry in the API reference."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints, model_validator

from companion.rules.model.facts import MAX_NAME, Kind
from companion.rules.model.pieces import (
    FACES,
    BadStuff,
    Class,
    Colour,
    DieKind,
    EffectKind,
    Link,
    Mode,
    Race,
    Sex,
    Side,
    Stat,
    Team,
    Token,
)
from companion.rules.model.state import Options

MAX_DICE = 40

Needs = Literal["game", "fight", "prompt", "step"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME, pattern=r"^[^\x00-\x1f\x7f]*$")]
Key = Annotated[str, StringConstraints(max_length=MAX_NAME)]
Amount = Annotated[StrictInt, Field(ge=-1000, le=1000)]
Number = Annotated[StrictInt, Field(ge=-1_000_000, le=1_000_000)]
Gold = Annotated[StrictInt, Field(ge=0, le=1_000_000)]
Id = Annotated[StrictInt, Field(ge=0, le=2**53)]
Ids = Annotated[tuple[Id, ...], Field(max_length=100)]
Coordinate = Annotated[StrictInt, Field(ge=-100, le=100)]
At = tuple[Coordinate, Coordinate]
Faces = Annotated[tuple[StrictInt | Colour, ...], Field(min_length=1, max_length=MAX_DICE)]
FactChanges = Annotated[dict[Key, StrictBool | Number | Name | None], Field(max_length=40)]


class Command(BaseModel):
    """`needs` says what must be as the sender saw it: the game, the fight too, the prompt too, or every last step.

    After a command that `ends_prompt`, answers sent before it are too late.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    needs: ClassVar[Needs] = "prompt"
    ends_prompt: ClassVar[bool] = False
    type: str


class Answer(Command):
    """Accepted only as one of the prompt's choices."""

    ends_prompt = True

    def is_choice(self, choice: Command) -> bool:
        return self == choice


class Addition(Command):
    """Adds to whatever else has happened meanwhile."""

    needs: ClassVar[Needs] = "game"


class TableCommand(Command):
    """About the table and its journal rather than a move in the game."""


class Seat(BaseModel):
    """A player. One without a name goes by their colour."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    colour: Colour
    name: Name | None = None


# fmt: off
# Answers to the prompt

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

class Tell(Answer):
    """Answer a question about a room, link or monster."""
    type: Literal["tell"] = "tell"
    subject: Key
    facts: FactChanges

class Walk(Answer):
    """Walk through a link, exploring if there is no room behind it."""
    type: Literal["walk"] = "walk"
    side: Side

class Search(Answer):
    """Search the room."""
    type: Literal["search"] = "search"

class Deal(Answer):
    """Make the room's Deal."""
    type: Literal["deal"] = "deal"

class PickUp(Answer):
    """Pick up everything dropped in the room."""
    type: Literal["pick_up"] = "pick_up"

class LookForTrouble(Answer):
    """Take a fight that is optional: with a free monster, one that ignores you, or one from your hand."""
    type: Literal["look_for_trouble"] = "look_for_trouble"

class KickOpenTheDoor(Answer):
    """Card game: say whether the Door card is a monster."""
    type: Literal["kick_open_the_door"] = "kick_open_the_door"
    monster: bool

class LootTheRoom(Answer):
    """Card game: Loot the Room."""
    type: Literal["loot_the_room"] = "loot_the_room"

class EndTurn(Answer):
    """Give Charity and end the turn."""
    type: Literal["end_turn"] = "end_turn"

class Pick(Answer):
    """Say which room or monster was drawn: a known `subject`, or else one by `name`, or else a new one."""
    type: Literal["pick"] = "pick"
    kind: Literal["room", "monster"]
    subject: Key | None = None
    name: Name | None = None

    def is_choice(self, choice: Command) -> bool:
        return isinstance(choice, Pick) and (self.kind, self.subject) == (choice.kind, choice.subject)

class PickBase(Answer):
    """Pick a free base for the new monster."""
    type: Literal["pick_base"] = "pick_base"
    colour: Colour

class Announce(Answer):
    """Announce the combat roll."""
    type: Literal["announce"] = "announce"

class Resolve(Answer):
    """Accept the result of the fight."""
    type: Literal["resolve"] = "resolve"
    winner: Team

class RunTo(Answer):
    """Choose the room to Run Away to."""
    type: Literal["run_to"] = "run_to"
    side: Side

class Escape(Answer):
    """Escape this monster by a card, without rolling."""
    type: Literal["escape"] = "escape"

class SkipLooting(Answer):
    """Card game: leave the looting order to the table."""
    type: Literal["skip_looting"] = "skip_looting"

class Suffer(Answer):
    """Say what the Bad Stuff does."""
    type: Literal["suffer"] = "suffer"
    bad_stuff: BadStuff

# Munchkins

class Adjust(Addition):
    """Add to a number. `moves` are those left in this turn."""
    type: Literal["adjust"] = "adjust"
    player: Colour
    stat: Stat
    by: Number

class Set(Addition):
    """Set a number. With `was`, refused if someone has changed it meanwhile."""
    type: Literal["set"] = "set"
    player: Colour
    stat: Stat
    to: Number
    was: Number | None = None

class Equip(Addition):
    """Put an Item into play without listing it."""
    needs = "prompt"
    type: Literal["equip"] = "equip"
    player: Colour
    bonus: Amount

class SetCharacter(Addition):
    """Change the fields that are given. Two races imply Half-Breed, and two classes Super Munchkin."""
    type: Literal["set_character"] = "set_character"
    player: Colour
    name: Name | None = None
    races: Annotated[tuple[Race, ...], Field(max_length=3)] | None = None
    classes: Annotated[tuple[Class, ...], Field(max_length=4)] | None = None
    half_breed: bool | None = None
    super_munchkin: bool | None = None
    sex: Sex | None = None

class AddEffect(Addition):
    """Put a lasting effect on a munchkin. One that is `once` ends with their next fight."""
    type: Literal["add_effect"] = "add_effect"
    player: Colour
    kind: EffectKind
    amount: Annotated[StrictInt, Field(ge=-20, le=20)]
    once: bool = False
    name: Name | None = None

class Discard(Addition):
    """Take an effect, item, enhancer or one-shot card out of play, by its id."""
    type: Literal["discard"] = "discard"
    card: Id

class BuyLevel(Addition):
    """Buy levels with listed `items`, other items `worth` so much, and gold for the rest."""
    needs, ends_prompt = "prompt", True
    type: Literal["buy_level"] = "buy_level"
    player: Colour
    levels: Annotated[StrictInt, Field(ge=1, le=20)] = 1
    worth: Gold = 0
    items: Ids = ()

class SacrificeLevel(Addition):
    """Give up a level to heal up to 3."""
    type: Literal["sacrifice_level"] = "sacrifice_level"
    player: Colour

class Give(Addition):
    """Trade gold and listed items."""
    type: Literal["give"] = "give"
    player: Colour
    to: Colour
    gold: Gold = 0
    items: Ids = ()

class Drop(Addition):
    """Drop gold, listed items, and other cards that gave `gear` so much, as a pile."""
    type: Literal["drop"] = "drop"
    player: Colour
    gold: Gold = 0
    gear: Amount = 0
    items: Ids = ()

class Die(Command):
    """Die, on purpose or by a card."""
    type: Literal["die"] = "die"
    player: Colour

class Revive(Command):
    """Bring a munchkin back at once, where they lie."""
    type: Literal["revive"] = "revive"
    player: Colour

class UsePower(Command):
    """Roll for a d10 Power."""
    type: Literal["use_power"] = "use_power"
    player: Colour

class WinByCard(Command):
    """Card game: take the winning level by a card that says it may."""
    type: Literal["win_by_card"] = "win_by_card"
    player: Colour

class AddItem(Addition):
    """List an item. A known `subject` or `name` brings its facts from the box; `facts` are learned into it."""
    type: Literal["add_item"] = "add_item"
    player: Colour
    subject: Key | None = None
    name: Name | None = None
    facts: FactChanges = {}
    in_use: bool = True

class EditItem(Addition):
    """Change a listed item."""
    type: Literal["edit_item"] = "edit_item"
    item: Id
    facts: FactChanges = {}
    in_use: bool | None = None
    cheat: bool | None = None

class TakeItem(Addition):
    """Take one listed item from a pile, for no Move."""
    type: Literal["take_item"] = "take_item"
    player: Colour
    item: Id

# Fights

class StartFight(Command):
    """Draw a monster for this munchkin to fight. In the card game it need not be their turn."""
    type: Literal["start_fight"] = "start_fight"
    player: Colour

class Invite(Command):
    """Take a helper, or with no `player` send them away. `by_magic` brings one from anywhere."""
    ends_prompt = True
    type: Literal["invite"] = "invite"
    player: Colour | None = None
    by_magic: bool = False

class PlayCard(Addition):
    """Play a one-shot card into the fight."""
    needs = "fight"
    type: Literal["play_card"] = "play_card"
    team: Team
    amount: Amount
    player: Colour | None = None

class Enhance(Addition):
    """Play an enhancer on a monster."""
    type: Literal["enhance"] = "enhance"
    monster: Key
    level: Amount
    treasures: Amount = 0

class Mate(Command):
    """Add a copy of a monster, with its enhancers."""
    type: Literal["mate"] = "mate"
    monster: Key

class Ignore(Command):
    """This monster ignores the current player, who leaves it alone for this turn."""
    ends_prompt = True
    type: Literal["ignore"] = "ignore"
    monster: Key

class SetDie(Command):
    """Turn a combat die to another face, or with no `value` take it back. `owner` is a colour or a monster's id."""
    type: Literal["set_die"] = "set_die"
    owner: Key
    index: Id = 0
    value: Annotated[StrictInt, Field(ge=1, le=6)] | None = None

class EndFight(Command):
    """End the fight without a result."""
    type: Literal["end_fight"] = "end_fight"

# The board

class AddMonster(Command):
    """Add a monster, by default as a Wandering Monster where the action is. What is left out is asked for."""
    type: Literal["add_monster"] = "add_monster"
    at: At | None = None
    subject: Key | None = None
    name: Name | None = None
    base: Colour | None = None

class EditMonster(Command):
    """Move a monster, change its base, swap its card (`subject` or `name`), or change `facts` for it alone."""
    type: Literal["edit_monster"] = "edit_monster"
    monster: Key
    at: At | None = None
    base: Colour | None = None
    subject: Key | None = None
    name: Name | None = None
    facts: FactChanges = {}

class RemoveMonster(Command):
    """Remove a monster. In a fight, one `killed` still gives levels and Treasure, and one `defeated` Treasure."""
    type: Literal["remove_monster"] = "remove_monster"
    monster: Key
    fate: Literal["gone", "defeated", "killed"] = "gone"

class MoveMunchkin(Command):
    """Put a munchkin in any room, for no Move."""
    type: Literal["move_munchkin"] = "move_munchkin"
    player: Colour
    at: At

class LayRoom(Command):
    """Lay a room, or swap the one that is there: a known `subject`, or else one by `name`, or else a new one."""
    type: Literal["lay_room"] = "lay_room"
    at: At
    subject: Key | None = None
    name: Name | None = None

class MoveRoom(Command):
    """Move a room with all that is in it, swapping places with any room at `to`. Links stay where they are."""
    type: Literal["move_room"] = "move_room"
    at: At
    to: At

class RemoveRoom(Command):
    """Remove a room with its monsters and piles. Munchkins in it go to the Entrance."""
    type: Literal["remove_room"] = "remove_room"
    at: At

class SetLink(Command):
    """Change a link, or with no `link` make it unknown."""
    type: Literal["set_link"] = "set_link"
    at: At
    side: Side
    link: Link | None = None

class SetToken(Command):
    """Change a room's Ransacked or Looted Out token, or with no `token` remove it."""
    type: Literal["set_token"] = "set_token"
    at: At
    token: Token | None = None

class RemovePile(Command):
    """Discard a pile."""
    type: Literal["remove_pile"] = "remove_pile"
    letter: Key

class AddPlayer(Command):
    """Seat another player, last in the order of play."""
    type: Literal["add_player"] = "add_player"
    colour: Colour
    name: Name | None = None

class RemovePlayer(Command):
    """Take a player out of the game."""
    type: Literal["remove_player"] = "remove_player"
    player: Colour

class StartTurn(Command):
    """Start this player's turn now."""
    type: Literal["start_turn"] = "start_turn"
    player: Colour

class SetOptions(Addition):
    """Change the options that are given."""
    type: Literal["set_options"] = "set_options"
    options: Options

# The box

class Learn(Addition):
    """Set facts of a `subject`, or of a new one of some `kind`. A fact set to null is unknown again."""
    type: Literal["learn"] = "learn"
    subject: Key | None = None
    kind: Kind = "room"
    facts: FactChanges

class Forget(Addition):
    """Forget all about a subject."""
    type: Literal["forget"] = "forget"
    subject: Key

# The table

class NewGame(TableCommand):
    """Start a game; the old one stays saved. `in_progress` first lets you lay out a game that has begun."""
    needs = "game"
    type: Literal["new_game"] = "new_game"
    mode: Mode = "quest"
    players: Annotated[tuple[Seat, ...], Field(min_length=2, max_length=6)]
    options: Options = Options()
    in_progress: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len({seat.colour for seat in self.players}) < len(self.players):
            raise ValueError("each player needs a colour of their own")
        return self

class ResumeGame(TableCommand):
    """Go on with a saved game."""
    needs = "game"
    type: Literal["resume_game"] = "resume_game"
    game: Id

class Undo(TableCommand):
    """Undo the last step, and unlearn what it taught the box."""
    needs = "step"
    type: Literal["undo"] = "undo"

class Redo(TableCommand):
    """Redo the step last undone."""
    needs = "step"
    type: Literal["redo"] = "redo"

class RollForMe(TableCommand):
    """Let the companion roll the prompted player's dice."""
    type: Literal["roll_for_me"] = "roll_for_me"

class TakeThrow(TableCommand):
    """Take the throw that the camera asks about or offers, as guessed or with other `values`."""
    type: Literal["take_throw"] = "take_throw"
    values: Faces | None = None

class DismissThrow(TableCommand):
    """Disregard the throw that the camera asks about or offers."""
    type: Literal["dismiss_throw"] = "dismiss_throw"

class CorrectDie(TableCommand):
    """Correct a die of the last throw; all that came of it follows."""
    ends_prompt = True
    type: Literal["correct_die"] = "correct_die"
    index: Id = 0
    value: StrictInt | Colour

class RestoreBackup(TableCommand):
    """After the saved data was found damaged, go back to the last automatic backup."""
    type: Literal["restore_backup"] = "restore_backup"
# fmt: on


def _concrete(family: type[Command]) -> list[type[Command]]:
    return [
        kind for child in family.__subclasses__() for kind in (_concrete(child) if child.__subclasses__() else [child])
    ]


COMMANDS: dict[str, type[Command]] = {kind.model_fields["type"].default: kind for kind in _concrete(Command)}
