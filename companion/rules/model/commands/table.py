"""Games, the journal and the camera."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    WithJsonSchema,
    model_validator,
)

from companion.rules.model.commands.base import At, Command, Faces, FactChanges, Id, Key, Name, TableCommand, by_type
from companion.rules.model.pieces import CardKind, Colour, Mode, Side, Team
from companion.rules.model.state import Options


class Seat(BaseModel):
    """A player. One without a name goes by their colour."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    colour: Colour
    name: Name | None = None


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


class DeleteGame(TableCommand):
    """Delete a saved game for good. What it taught the box stays."""

    needs = "game"
    type: Literal["delete_game"] = "delete_game"
    game: Id


@cache
def _kinds() -> dict[str, type[Command]]:
    """Not every command is declared yet when this module loads."""
    return by_type(Command)


def _move(written: object) -> Command:
    if isinstance(written, Command):
        written = written.as_json()
    kind = _kinds().get(str(written.get("type"))) if isinstance(written, dict) else None
    if not kind or issubclass(kind, TableCommand):
        raise ValueError("only a command for the game or the box can be part of a step")
    return kind.model_validate(written)


GameCommand = Annotated[
    Command, PlainValidator(_move), PlainSerializer(Command.as_json), WithJsonSchema({"type": "object"})
]


class Together(TableCommand):
    """Several commands as one step: all or none, and one undo."""

    type: Literal["together"] = "together"
    commands: Annotated[tuple[GameCommand, ...], Field(min_length=1, max_length=50)]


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
    """Correct a die of the last throw; all that came of it follows. A `proposed` one is of the camera's question."""

    ends_prompt = True
    type: Literal["correct_die"] = "correct_die"
    index: Id = 0
    value: StrictInt | Colour
    proposed: bool = False


class RestoreBackup(TableCommand):
    """Add the games and box of a backup that 0.1.0 set aside. Nothing newer is discarded."""

    type: Literal["restore_backup"] = "restore_backup"


ShownKind = Literal["room", "monster", "item", CardKind]
Share = Annotated[float, Field(ge=0, le=1)]


class Arrow(BaseModel):
    """An arrow on a tile's picture. `x` and `y` are shares of its width and height, and `sure` is about the colour."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    colour: Colour
    side: Side
    x: Share
    y: Share
    sure: bool = True


class ConfirmDraft(TableCommand):
    """Keep a card or tile that was shown, and answer the prompt with it or `play` it, as one step.

    `kind`, `facts` and `arrows` correct what was read, and `subject` says which entry it is. An entry keeps what it
    knows unless `facts` say otherwise, and its picture unless it is to have a `new_picture`. The targets are `play`'s.
    """

    type: Literal["confirm_draft"] = "confirm_draft"
    draft: Key
    kind: ShownKind | None = None
    subject: Key | None = None
    game: Mode | None = Field(default=None, description="Whose box it is from; by default the game in play's")
    facts: FactChanges = Field(default={})
    arrows: Annotated[tuple[Arrow, ...], Field(max_length=6)] | None = None
    new_picture: bool = False
    play: bool = True
    player: Colour | None = None
    team: Team = "munchkins"
    monster: Key | None = None
    item: Id | None = None
    at: At | None = None
    side: Side | None = None


class KeepDrafts(TableCommand):
    """Keep several drafts in the box as they were read, as one step. None is played."""

    needs = "game"
    type: Literal["keep_drafts"] = "keep_drafts"
    drafts: Annotated[tuple[Key, ...], Field(min_length=1, max_length=200)]
    game: Mode | None = None


class DoubtDraft(TableCommand):
    """Say that a draft is not the entry that it was taken for. It is read as a new one."""

    needs = "game"
    type: Literal["doubt_draft"] = "doubt_draft"
    draft: Key


class DismissDraft(TableCommand):
    """Disregard a card or tile that was shown."""

    needs = "game"
    type: Literal["dismiss_draft"] = "dismiss_draft"
    draft: Key
