import cv2
import numpy as np
import pytest

from vision.cards.cutouts import KEPT_BYTES, cut_out, is_square, kept, size_of, turned
from vision.cards.drawing import STYLES, draw_card, draw_tile, lay, scatter
from vision.cards.finder import find_cards
from vision.cards.known import KnownCards
from vision.cards.outlines import outlines
from vision.dice.tray import draw_tray
from vision.pictures import PictureError, load_picture
from vision.pixels import resized

NAMES = ["Grumpy Kettle", "Sulking Mop", "Feral Doily", "Tax Newt", "Damp Wraith", "Gravy Ooze"]


def monster(name, style=0, level=6, art=None):
    facts = {"kind": "monster", "name": name, "level": level, "treasures": 2}
    return draw_card(facts, "Bad Stuff: It sulks at you. Lose 2 levels.", style, art)


def named(picture, known):
    return [(seen.known, seen.sure) for seen in find_cards(picture, known)]


@pytest.fixture
def known():
    cards = KnownCards()
    for name in NAMES[:4]:
        cards.add(name, kept(monster(name)))
    return cards


@pytest.mark.parametrize("style", range(len(STYLES)))
def test_a_card_or_tile_is_cut_at_its_edges_and_not_at_a_frame_printed_on_it(tray, style):
    for piece in (monster("Tax Newt", style), draw_tile("Damp Pantry", {"red": "N"}, style=style)[0]):
        (seen,) = find_cards(lay(tray, piece, (600, 500), 500, 25 + 70 * style), KnownCards())
        assert seen.corners.mean(axis=0) == pytest.approx([600, 500], abs=12)
        assert max(size_of(seen.corners)) == pytest.approx(490, abs=22)
        assert is_square(seen.corners) == (len(piece) == piece.shape[1])


@pytest.mark.parametrize("count", [0, 3, 8])
def test_a_tray_of_dice_is_no_card(known, count):
    assert find_cards(resized(draw_tray([("d6", 6, None)] * count, count), 1280, 960), known) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (480, 640)])
def test_a_blank_picture_of_any_shape_has_no_card(known, shape):
    assert find_cards(np.zeros((*shape, 3), np.uint8), known) == []


def test_a_card_is_known_beside_dice(known):
    table = resized(draw_tray([("d6", 5, "red")] * 4, 1), 1280, 960)
    assert named(lay(table, monster("Tax Newt"), (400, 400), 400, 200), known) == [("Tax Newt", True)]


def test_a_card_may_nearly_fill_a_photo():
    photo = lay(np.full((1600, 1200, 3), 150, np.uint8), monster("Tax Newt", 1), (600, 800), 1540, 2)
    (seen,) = find_cards(photo, KnownCards())
    assert max(size_of(seen.corners)) > 1440


def test_twelve_side_by_side_come_in_rows(tray, known):
    photo = scatter(resized(tray, 2400, 1800), [monster(name) for name in NAMES * 2], 0)
    assert [key for key, _ in named(photo, known)] == [*NAMES[:4], None, None] * 2


def test_a_small_card_is_known_from_its_cutout_in_another_light(tray):
    known, first = KnownCards(), lay(tray, monster("Tax Newt"), (500, 400), 350, 10)
    known.add("newt", kept(cut_out(first, find_cards(first, known)[0].corners, 900)))
    later = (lay(tray, monster("Tax Newt"), (800, 600), 350, 130) * [0.5, 0.6, 0.7]).astype(np.uint8)
    assert named(later, known) == [("newt", True)]


def test_a_known_cards_first_corner_is_its_top_left(tray, known):
    (seen,) = find_cards(lay(tray, monster("Tax Newt"), (640, 480), 450, 180), known)
    assert seen.corners[0] == pytest.approx([640 + 145, 480 + 225], abs=5)


@pytest.mark.parametrize("twin", [{"name": "Lumpy Kettle", "art": "Grumpy Kettle"}, {"name": NAMES[0], "level": 4}])
def test_a_near_match_is_no_match_until_it_is_known_itself(tray, known, twin):
    picture = lay(tray, monster(**twin), (640, 480), 500, 40)
    assert named(picture, known) == [(None, True)]
    known.add("twin", kept(monster(**twin)))
    assert named(picture, known) == [("twin", True)]


@pytest.mark.parametrize(("level", "other"), [(6, 8), (3, 8), (5, 6), (10, 18)])
def test_one_stroke_of_one_digit_tells_two_cards_apart_even_under_a_lamp(tray, level, other):
    known = KnownCards()
    known.add("first", kept(monster("Tax Newt", level=level)))
    lamp = np.fromfunction(lambda y, x, _: 0.6 + 0.4 * np.exp(-((x - 660) ** 2 + (y - 280) ** 2) / 90**2), tray.shape)
    picture = cv2.blur((lay(tray, monster("Tax Newt", level=other), (640, 480), 480, 0) * lamp).astype("uint8"), (2, 2))
    assert named(picture, known) != [("first", True)]
    known.add("second", kept(monster("Tax Newt", level=other)))
    assert named(picture, known) == [("second", True)]


def test_print_that_glare_has_burnt_out_does_not_make_a_card_new(tray, known):
    glare = np.fromfunction(lambda y, x, _: 300 * np.exp(-((x - 640) ** 2 + (y - 330) ** 2) / 70**2), tray.shape)
    picture = np.minimum(255, lay(tray, monster("Tax Newt"), (640, 480), 500, 0) + glare).astype("uint8")
    assert [key for key, _ in named(picture, known)] == ["Tax Newt"]


def test_a_known_card_whose_outline_is_hidden_is_found_beside_another(tray, known):
    picture = lay(lay(tray, monster("Tax Newt"), (330, 470), 480, 4), monster("Sulking Mop"), (900, 470), 480, 0)
    cv2.circle(picture, (1050, 700), 210, (120, 150, 205), -1)
    assert len(outlines(picture)) == 1
    assert [key for key, _ in named(picture, known)] == ["Tax Newt", "Sulking Mop"]


def test_the_white_around_a_scan_is_no_part_of_the_card(tray):
    known = KnownCards()
    known.add("newt", np.pad(monster("Tax Newt"), ((20, 20), (160, 160), (0, 0)), constant_values=255))
    (seen,) = find_cards(lay(tray, monster("Tax Newt"), (640, 480), 450, 0), known)
    assert (seen.known, seen.sure, size_of(seen.corners)) == ("newt", True, pytest.approx((290, 450), abs=5))


def test_a_half_covered_card_and_one_known_twice_are_only_guesses(tray, known):
    picture = lay(tray, monster("Tax Newt"), (640, 480), 600, 0)
    covered = cv2.circle(picture.copy(), (760, 700), 170, (120, 150, 205), -1)
    assert named(covered, known) == [("Tax Newt", False)]
    known.add("again", kept(monster("Tax Newt")))
    assert [sure for _, sure in named(picture, known)] == [False]


def test_a_card_can_be_forgotten_or_given_another_picture(tray, known):
    picture = lay(tray, monster("Tax Newt"), (640, 480), 400, 0)
    known.remove("Tax Newt")
    assert named(picture, known) == [(None, True)]
    known.add("Sulking Mop", kept(monster("Tax Newt")))
    assert (named(picture, known), known.keys()) == ([("Sulking Mop", True)], set(NAMES[:3]))
    with pytest.raises(PictureError):
        known.add("broken", b"not a picture")


def test_the_cache_spares_the_work_and_survives_damage(tray, tmp_path, monkeypatch):
    jpeg, picture = kept(monster("Tax Newt")), lay(tray, monster("Tax Newt"), (640, 480), 400, 0)
    KnownCards(tmp_path).add("newt", jpeg)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:999])
    KnownCards(tmp_path).add("newt", jpeg)
    monkeypatch.setattr("vision.cards.known.Likeness.of", None)
    known = KnownCards(tmp_path)
    known.add("newt", jpeg)
    assert named(picture, known) == [("newt", True)]
    known.remove("newt")
    assert not file.exists()


def test_a_kept_cutout_is_small_and_can_be_turned():
    assert len(kept(np.random.default_rng(0).integers(0, 255, (900, 580, 3), np.uint8))) <= KEPT_BYTES
    card = np.zeros((60, 40, 3), np.uint8)
    card[:20] = 255
    assert load_picture(turned(kept(card), 1))[20, [5, 55], 0] == pytest.approx([0, 255], abs=5)
