import pytest

from vision.cards.arrows import Arrows
from vision.cards.cutouts import kept
from vision.cards.drawing import STYLES, draw_tile

FIRST = {"red": "N", "orange": "E", "yellow": "S", "green": "W", "blue": "N", "purple": "E"}
LATER = {"red": "S", "yellow": "W", "blue": "E", "green": "E"}


def tile(name, sides, style):
    picture, placed = draw_tile(name, sides, style=style)
    return kept(picture), placed


@pytest.mark.parametrize("style", range(len(STYLES)))
def test_a_clumsy_tap_gives_an_arrows_colour_side_and_middle(style):
    jpeg, placed = tile("Damp Pantry", FIRST, style)
    for arrow in placed:
        tapped = Arrows().at(jpeg, arrow.x + 0.03, arrow.y - 0.03)
        assert (tapped.colour, tapped.side) == (arrow.colour, arrow.side)
        assert (tapped.x, tapped.y) == pytest.approx((arrow.x, arrow.y), abs=0.025)


@pytest.mark.parametrize("place", [(0.5, 0.9), (0, 0), (1, 1)])
def test_a_tap_on_bare_floor_is_not_sure(place):
    assert not Arrows().at(tile("Damp Pantry", {}, 0)[0], *place).sure


@pytest.mark.parametrize("style", range(len(STYLES)))
def test_arrows_are_proposed_only_while_a_confirmed_tile_shows_their_look(style):
    arrows, (later, _) = Arrows(), tile("Echoing Larder", LATER, style)
    assert arrows.propose(later) == []
    arrows.learn("pantry", *tile("Damp Pantry", FIRST, style))
    assert {arrow.colour: arrow.side for arrow in arrows.propose(later)} == LATER
    assert arrows.propose(tile("Bare Cell", {}, style)[0]) == []
    arrows.forget("pantry")
    assert arrows.propose(later) == []
