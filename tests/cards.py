"""Invented cards and tiles, and ways to show them."""

import cv2

from companion.rules.model.commands import Learn
from companion.table.drafts import Draft
from vision.cards.cutouts import kept
from vision.cards.drawing import draw_card, draw_tile, lay, scatter
from vision.dice.tray import draw_tray
from vision.pixels import resized

KETTLE = {"kind": "monster", "name": "Grumpy Kettle", "level": 6, "treasures": 2, "dice": 1}
HERON = {"kind": "monster", "name": "Backwards Heron", "level": 8, "treasures": 3, "dice": 2}
HAT = {"kind": "item", "name": "Colander Hat", "bonus": 2, "slot": "headgear", "value": 400}
FIZZ = {"kind": "one_shot", "name": "Bottled Sneeze", "bonus": 3, "value": 100}
ARROWS = {"red": "N", "blue": "E", "green": "S", "yellow": "W"}


def picture_of(card):
    if card["kind"] != "room":
        return draw_card(card)
    return draw_tile(card["name"], card.get("arrows", ARROWS), "Elves get +2 in combat.")[0]


def tray(*cards, dice=(), seed=0):
    """As a camera sees it, with the cards side by side."""
    picture = resized(draw_tray(dice, seed), 1280, 960)
    for place, card in enumerate(cards):
        picture = lay(picture, picture_of(card), (330 + 580 * place, 470), 520, 4 + 9 * place)
    return picture


def photo(*cards):
    table = resized(draw_tray([], 0)[60:-60, 60:-60], 2400, 1800)
    return cv2.imencode(".jpg", scatter(table, [picture_of(card) for card in cards], 1))[1].tobytes()


def teach(table, card):
    """Put it into the box with its picture, without the reader. Gives its subject."""
    kind = card["kind"] if card["kind"] in ("room", "monster", "item") else "card"
    facts = {key: value for key, value in card.items() if key != "arrows" and (key != "kind" or kind == "card")}
    table.submit(Learn(kind=kind, facts={**facts, "picture": table.keep_picture(kept(picture_of(card)))}))
    return table.view.box.find(kind, card["name"])


def as_read(card, **fields):
    """A draft as the reader would leave it."""
    facts = {key: value for key, value in card.items() if key != "kind"}
    return Draft(b"\xff\xd8\xff" + card["name"].encode(), card["kind"], "read", facts=facts, **fields)


def until(table, condition):
    """The view, as soon as the condition holds of it."""
    view = table.view
    while not condition(view):
        seen, view = view, table.wait(view, timeout=60)
        assert view is not seen, "nothing happened"
    return view
