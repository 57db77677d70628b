"""Mending the board and the box by hand."""

import pytest

from companion.rules.engine import apply
from companion.rules.model import events, refusals

HERE, EAST = (1, 0), (2, 0)


def links(position, at):
    return [position.read().known_link(at, side) for side in "NESW"]


def facts(position, kind, name):
    return dict(position.box[position.box.find(kind, name)].facts)


@pytest.fixture
def mistaken(referee):
    """The tile at HERE was taken for the Attic, and has since been asked about, corrected and Ransacked."""
    referee.do("learn", kind="room", facts={"name": "Attic", "arrow_red": "N", "deal": 2})
    referee.do("learn", kind="room", facts={"name": "Cellar", "deal": 1})
    referee.lay_out(rooms=[])
    referee.do("lay_room", at=HERE, name="Attic")
    referee.place("blue", HERE)
    referee.do("start_turn", player="blue")
    referee.choose("search")
    referee.tell(search=2)
    referee.do("learn", subject="room-1", facts={"arrow_red": "S", "deal": 3})
    referee.do("set_token", at=HERE, token="ransacked")


def test_a_mistaken_room_keeps_its_token_and_takes_along_what_was_told(referee, mistaken):
    referee.do("lay_room", at=HERE, name="Kitchen")
    now = referee.do("lay_room", at=HERE, name="Cellar")
    assert now.game.room_at(HERE).token == "ransacked"
    assert facts(now, "room", "Attic") == {"name": "Attic", "arrow_red": "N", "deal": 2}
    assert facts(now, "room", "Kitchen") == {"name": "Kitchen"}
    assert facts(now, "room", "Cellar") == {"name": "Cellar", "arrow_red": "S", "deal": 1, "search": 2}


def test_a_tile_that_a_card_replaces_keeps_what_was_told_of_it(referee, mistaken):
    now = referee.do("lay_room", at=HERE, name="Cellar", mistaken=False)
    assert (now.game.room_at(HERE).token, facts(now, "room", "Attic")["search"]) == (None, 2)
    assert "search" not in facts(now, "room", "Cellar")


@pytest.mark.parametrize("is_mistaken", [True, False])
def test_what_was_told_of_a_monster_follows_only_a_mistake(referee, is_mistaken):
    referee.lay_out()
    referee.place("blue", HERE)
    monster = referee.do("add_monster", at=HERE, name="Ant", base="blue").game.monsters[0].id
    referee.do("start_turn", player="blue")
    referee.tell(level=7)
    now = referee.do("edit_monster", monster=monster, name="Bee", mistaken=is_mistaken)
    assert [facts(now, "monster", name).get("level") for name in ("Ant", "Bee")] == (
        [None, 7] if is_mistaken else [7, None]
    )


def test_a_face_laid_twice_is_pointed_out(referee):
    referee.lay_out()
    twice = events.LaidTwice("room-1")
    assert twice not in referee.do("lay_room", at=HERE, name="Cell 1 0").events
    assert twice in referee.do("lay_room", at=EAST, name="Cell 1 0").events
    referee.do("start_turn", player="blue")
    referee.choose("walk", side="N")
    assert twice in referee.do("pick", kind="room", name="cell 1 0").events


def test_a_room_moves_with_its_links_and_the_entrance_keeps_its_own(referee):
    referee.lay_out()
    for side, link in (("N", "wall"), ("E", "locked"), ("S", "hidden")):
        referee.do("set_link", at=HERE, side=side, link=link)
    now = referee.do("move_room", at=HERE, to=(0, 1))
    assert (links(now, (0, 1)), links(now, HERE)) == (["open", "locked", "hidden", None], [None, None, None, "open"])
    assert referee.do("remove_room", at=(0, 1)).game.links == {}


def test_swapped_rooms_that_disagree_on_the_link_between_them_leave_it_unknown(referee):
    referee.lay_out(rooms=[EAST, (3, 0)])
    for at, side, link in ((EAST, "W", "wall"), (EAST, "N", "door"), ((3, 0), "E", "locked")):
        referee.do("set_link", at=at, side=side, link=link)
    now = referee.do("move_room", at=EAST, to=(3, 0))
    assert (links(now, EAST), links(now, (3, 0))) == (["open", None, "open", "open"], ["door", "open", "open", None])


def test_a_mistaken_entrance_link_is_mended_in_the_box(referee):
    referee.lay_out()
    now = referee.do("set_link", at=HERE, side="W", link="door", mistaken=True)
    assert (now.box["entrance"].facts["link_e"], links(now, HERE)[3]) == ("door", "door")


def test_two_entries_are_merged_in_this_game_and_in_any_other(referee):
    referee.do("learn", kind="room", facts={"name": "Cellar", "deal": 1, "arrow_red": "N"})
    referee.lay_out(rooms=[])
    referee.do("lay_room", at=HERE, name="Celar")
    saved = referee.do("learn", subject="room-2", facts={"deal": 2, "search": 1}).game
    with pytest.raises(refusals.NameTaken):
        referee.do("learn", subject="room-2", facts={"name": "cellar"})
    now = referee.do("merge", subject="room-2", into="room-1")
    assert [known.facts for known in now.box.of_kind("room")] == [
        {"name": "Cellar", "deal": 1, "arrow_red": "N", "search": 1}
    ]
    assert now.game.room_at(HERE).face == apply(saved, now.box).game.room_at(HERE).face == "room-1"
    for into in ("room-2", "entrance", referee.teach("Slug")):
        with pytest.raises(refusals.CannotMerge):
            referee.do("merge", subject="room-1", into=into)
