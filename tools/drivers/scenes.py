"""Every phase of both games, staged on a running server, for the layout tests and the screenshots."""

import random

from companion.rules.model.pieces import Colour
from companion.runtime.demo_game import set_up_demo
from companion.table.throws import SeenDie
from tools.drivers.players import COLOURS, NAMES
from vision.dice.tray import place_die, tray_with
from vision.pictures import jpeg


def throw(server, *dice, doubt=None):
    """Dice as (value, body colour) or a Monster Die's colour, as if the camera had read them."""
    seen = []
    for die in dice:
        kind, value, body = ("monster", die, None) if isinstance(die, str) else ("d6", *die)
        picture = jpeg(tray_with([place_die((kind, value, body), (400, 300), 0.3)])[240:360, 340:460], 96)
        seen.append(SeenDie(kind, Colour(value) if kind == "monster" else value, body and Colour(body), picture))
    server.table.see(seen, doubt)


def quest(server):
    """Plays on, stopping at each scene to give its name."""
    players = server.players
    server.table.report(camera="ready")
    yield "lobby"
    players.new_game(4)
    yield "first-player"
    players.do("start_turn", player="blue")
    yield "first-turn"
    players.do("walk", side="E")
    yield "link"
    players.choose("Door")
    players.choose("1")
    players.do("pick", kind="room", name="Cupboard")
    players.do("pick", kind="monster", name="Moth")
    yield "base"
    players.roll("red")
    yield "level"
    players.choose("4")
    players.choose("1")
    yield "icon"

    set_up_demo(server.table)
    for colour, name in zip(COLOURS[:4], NAMES, strict=False):
        players.do("set_character", player=colour, name=name)
    players.do("play_card", team="monsters", amount=5)
    yield "fight-ahead"
    players.do("enhance", monster=players.game["monsters"][0]["id"], level=5, treasures=1)
    players.choose("Bo helps")
    players.do("play_card", team="munchkins", amount=2)
    players.do("announce")
    yield "countdown"
    throw(server, (5, "blue"))
    yield "fight"
    throw(server, (6, "yellow"), doubt="cocked")
    yield "doubt"
    players.do("take_throw")
    throw(server, (2, "red"))
    yield "verdict"
    players.do("resolve", winner="munchkins")
    players.do("add_monster", at=(2, 0), name="Accordion Eel", base="red")
    yield "move"
    players.do("end_turn")
    yield "monster-die"
    throw(server, "green")
    yield "monster-turn"
    players.do("correct_die", value="yellow")
    yield "ambush"
    players.do("correct_die", value="green")
    players.do("start_turn", player="red")
    players.do("walk", side="W")
    yield "pick-room"
    players.choose("Gravy Springs")
    players.choose("Battering Lamb")
    players.roll("green")
    players.do("announce")
    players.roll(1)
    players.roll(6, 6)
    players.do("resolve", winner="monsters")
    yield "run-away"
    while players.prompt["kind"] != "bad_stuff":
        players.post(players.prompt["choices"][0]["command"])
    yield "bad-stuff"
    players.choose("Death")
    yield "death"
    players.do("lay_room", at=(3, 0), name="Attic")
    players.do("add_monster", at=(3, 0), name="Mild Draught", base="red")
    players.roll("orange")
    yield "arrow"

    crowded(players)
    yield "crowded"
    players.do("end_turn")
    players.roll("green")
    yield "crowded-monster-turn"

    players.lay_out(2)
    yield "lay-out"
    players.place("blue", level=10, gear=20)
    players.do("start_turn", player="blue")
    yield "boss"
    players.choose("Sulking Wardrobe")
    players.roll("yellow")
    players.do("announce")
    players.roll(6)
    players.roll(1, 2)
    players.do("resolve", winner="munchkins")
    yield "victory"


def crowded(players):
    """Six players, 34 rooms and 18 monsters, at the start of Ana's turn in the Entrance."""
    chance = random.Random(1)
    players.lay_out(6, rooms=())
    cells = [(x, y) for x in range(-3, 4) for y in range(-2, 3) if (x, y) not in ((0, 0), (3, 2))]
    for at in cells:
        players.room(at, **{f"arrow_{colour}": chance.choice([*"NESW", "none"]) for colour in COLOURS})
    for at in cells[::3]:
        if abs(at[0]) + abs(at[1]) > 1:
            players.do("set_link", at=at, side="E", link=chance.choice(["door", "locked", "hidden", "wall"]))
    places = chance.sample(cells, 23)
    for number, at in enumerate(places[:18]):
        players.monster(at, f"Beast {number + 1}", COLOURS[number % 6])
    for colour, at in zip(COLOURS[1:], places[18:], strict=True):
        players.place(colour, at, gold=1200, gear=12)
    players.do("set_token", at=places[18], token="ransacked")
    players.do("set_token", at=places[19], token="looted_out")
    players.do("drop", player="green", gold=200)
    players.do("start_turn", player="blue")


def cards(server):
    players = server.players
    players.new_game(6, "cards")
    for colour, level in zip(COLOURS, (4, 9, 2, 8, 5, 1), strict=True):
        players.place(colour, level=level, gear=level // 2)
    players.place("blue", classes=["warrior"], races=["elf"])
    yield "cards"
    players.choose("A monster!")
    players.choose("10")
    players.do("play_card", team="munchkins", amount=5)
    yield "cards-fight"
    players.do("resolve", winner="munchkins")
    yield "cards-reward"
    players.new_game(3, "cards")
    yield "cards-three"
