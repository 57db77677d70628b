"""The families of commands, and the limits on their fields."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from companion.rules.model.clauses import PRINTABLE
from companion.rules.model.facts import MAX_NAME, MAX_NOTE
from companion.rules.model.pieces import Colour

MAX_DICE = 40

Needs = Literal["game", "fight", "prompt", "step"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME, pattern=PRINTABLE)]
Key = Annotated[str, StringConstraints(max_length=MAX_NAME)]
Amount = Annotated[StrictInt, Field(ge=-1000, le=1000)]
Count = Annotated[StrictInt, Field(ge=0, le=1000)]
Number = Annotated[StrictInt, Field(ge=-1_000_000, le=1_000_000)]
Gold = Annotated[StrictInt, Field(ge=0, le=1_000_000)]
Id = Annotated[StrictInt, Field(ge=0, le=2**53)]
Ids = Annotated[tuple[Id, ...], Field(max_length=100)]
Coordinate = Annotated[StrictInt, Field(ge=-100, le=100)]
At = tuple[Coordinate, Coordinate]
Faces = Annotated[tuple[StrictInt | Colour, ...], Field(min_length=1, max_length=MAX_DICE)]
FreeText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NOTE)]
Listed = Annotated[tuple[Any, ...], Field(max_length=100, description="Keywords, or clauses")]
FactChanges = Annotated[dict[Key, StrictBool | Number | FreeText | Listed | None], Field(max_length=60)]


class Command(BaseModel):
    """`needs` says what must be as the sender saw it: the game, the fight too, the prompt too, or every last step.

    After a command that `ends_prompt`, answers sent before it are too late.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    needs: ClassVar[Needs] = "prompt"
    ends_prompt: ClassVar[bool] = False
    type: str

    def as_json(self) -> dict[str, Any]:
        """Ready to post: its type, and the fields that were given."""
        return {"type": self.type, **self.model_dump(mode="json", exclude_unset=True)}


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


def by_type(family: type[Command]) -> dict[str, type[Command]]:
    """Every command of a family, by its `type`."""
    if children := family.__subclasses__():
        return {name: kind for child in children for name, kind in by_type(child).items()}
    return {family.model_fields["type"].default: family}
