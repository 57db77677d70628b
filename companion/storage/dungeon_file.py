"""A dungeon and a roll of the Monster Die, as a JSON file."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt, ValidationError

from companion.rules.model import facts
from companion.rules.model.facts import Known, Value
from companion.rules.model.pieces import Cell, Colour, Link, Side, link_key
from companion.rules.quest.monster_turn import Dungeon, Walker
from companion.storage.typed_json import first_fault, parse_json, tidy

MAX_BYTES = 8 * 1024 * 1024
MAX_ROOMS, MAX_MONSTERS = 10_000, 1000


def _respell(spell: Any) -> BeforeValidator:
    """Take a word, or a mapping's keys, in any letter case and with stray spaces."""

    def respell(value: Any) -> Any:
        if not isinstance(value, dict):
            return spell(value) if isinstance(value, str) else value
        respelt: dict[str, Any] = {}
        for key, inner in value.items():
            if inner is not None and respelt.setdefault(spell(key), inner) != inner:
                raise ValueError(f"{spell(key)[:40]!r} is given twice, with different values")
        return respelt

    return BeforeValidator(respell)


Lower, Upper = _respell(tidy), _respell(lambda word: word.strip().upper())
At = tuple[int, int]
Hue = Annotated[Colour, Lower]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Room(_Part):
    at: At
    name: str | None = None
    entrance: bool = False
    arrows: Annotated[dict[Colour, Annotated[Side, Upper]], Lower] = {}
    links: Annotated[dict[Side, Annotated[Link, Lower]], Upper] = {}


class _Munchkin(_Part):
    colour: Hue
    at: At
    name: str | None = None
    dead: bool = False


class _Monster(_Part):
    id: str | StrictInt
    at: At
    base: Hue
    name: str | None = None
    movement: list[Annotated[Literal["fast", "slow", "lurking", "contrary"], Lower]] = []
    passes: list[Annotated[Literal["locked", "hidden", "wall"], Lower]] = []
    smashes_doors: bool = False


class _File(_Part):
    version: int = Field(default=1, le=1)
    roll: Hue
    rooms: list[Annotated[_Room, Lower]] = Field(max_length=MAX_ROOMS)
    munchkins: list[Annotated[_Munchkin, Lower]] = Field(default=[], max_length=len(Colour))
    monsters: list[Annotated[_Monster, Lower]] = Field(max_length=MAX_MONSTERS)


def load_dungeon(path: Path) -> tuple[Dungeon, list[Walker], Colour]:
    """Raises OSError, or ValueError naming what is wrong. What the file leaves out is known not to be there."""
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"too large: the limit is {MAX_BYTES // 2**20} MB")
    try:
        file = _File.model_validate(Lower.func(parse_json(data)))  # type: ignore[call-arg]
    except ValidationError as error:
        raise ValueError(first_fault(error)) from None
    dungeon = _dungeon(file.rooms)
    targets: dict[Colour, Cell | None] = {}
    for munchkin in file.munchkins:
        if munchkin.at not in dungeon.rooms:
            raise ValueError(f"the {munchkin.colour} munchkin is at {list(munchkin.at)}, where there is no room")
        if munchkin.colour in targets:
            raise ValueError(f"there are two {munchkin.colour} munchkins")
        targets[munchkin.colour] = None if munchkin.dead else munchkin.at
    walkers: dict[str, Walker] = {}
    for monster in file.monsters:
        name = str(monster.id).strip()
        if name in walkers:
            raise ValueError(f"two monsters have the id {name!r}")
        if monster.at not in dungeon.rooms:
            raise ValueError(f"monster {name!r} is at {list(monster.at)}, where there is no room")
        if monster.at == dungeon.entrance:
            raise ValueError(f"monster {name!r} is in the Entrance, where no monster stops")
        walkers[name] = Walker(name, monster.at, _card(name, monster), targets.get(monster.base))
    return dungeon, list(walkers.values()), file.roll


def _dungeon(rooms: list[_Room]) -> Dungeon:
    faces: dict[Cell, Known] = {}
    links: dict[str, Link] = {}
    for room in rooms:
        if room.at in faces:
            raise ValueError(f"two rooms are in the one cell {list(room.at)}")
        faces[room.at] = Known("", {fact.name: room.arrows.get(hue, "none") for hue, fact in facts.ARROW.items()})
        for side, link in room.links.items():
            if (other := links.setdefault(link_key(room.at, side), link)) != link:
                raise ValueError(f"the link on side {side} of {list(room.at)} has two kinds, {other} and {link}")
    entrances = [room.at for room in rooms if room.entrance]
    if len(entrances) > 1:
        raise ValueError(f"there are two Entrances, at {list(entrances[0])} and {list(entrances[1])}")
    unlisted = {link_key(at, side): Link.OPEN for at in faces for side in Side}
    return Dungeon(faces, unlisted | links, entrances[0] if entrances else None)


def _card(name: str, monster: _Monster) -> Known:
    speeds = sorted(set(monster.movement) - {"contrary"})
    if len(speeds) > 1:
        raise ValueError(f"monster {name!r} cannot be both {speeds[0]} and {speeds[1]}")
    card: dict[str, Value] = {fact.name: link in monster.passes for link, fact in facts.PASSES.items()}
    card[facts.SPEED.name] = speeds[0] if speeds else "normal"
    card[facts.CONTRARY.name] = "contrary" in monster.movement
    card[facts.SMASHES.name] = monster.smashes_doors
    return Known(name, card)
