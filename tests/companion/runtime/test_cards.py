"""Cards in a live camera's tray and in a folder, through the real readers."""

import threading
import time
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.runtime.cameras import camera_of
from companion.runtime.cards import tray as tray_cards
from companion.storage.settings import Settings
from hardware.frames import Frame, FrameSource
from tests.cards import HAT, HERON, KETTLE, picture_of, teach, tray, until
from vision.cards import finder
from vision.cards.drawing import lay
from vision.dice.reading import ReadDie, Reading
from vision.dice.tray import draw_tray
from vision.pixels import resized

PANTRY = {"kind": "room", "name": "Damp Pantry"}
DIE = [("d6", 5, None)]


class Camera(FrameSource):
    """Shows whatever lies in the tray, and has a larger still of it."""

    has_stills = True

    def __init__(self):
        self.picture, self.frames, self.stills = tray(), threading.Semaphore(0), 0

    def read(self):
        time.sleep(0.03)
        self.frames.release()
        return Frame(self.picture)

    def still(self):
        self.stills += 1
        return resized(self.picture, 1920, 1440)

    def show(self, picture):
        """Returns once the tray has come to rest and has been searched for cards."""
        self.picture = picture
        while self.frames.acquire(blocking=False):
            pass
        for _ in range(20):
            assert self.frames.acquire(timeout=30)
        done = threading.Event()
        self.look_queue.add(done.set)
        assert done.wait(60)


@pytest.fixture
def camera():
    return Camera()


@pytest.fixture
def server(start_server, camera):
    server = start_server(opener=lambda: camera)
    camera.look_queue = server.run.camera_loop._look_queue
    camera.show(tray())
    return server


def explore(players):
    players.lay_out(rooms=())
    players.do("start_turn", player="blue")
    players.do("walk", side="E")


def with_die(picture, at, value=5):
    """The picture with a die lying at a place, or printed there."""
    die = draw_tray([("d6", value, None)], 1)
    away = cv2.absdiff(die, draw_tray([], 1)).max(axis=2) > 90
    picture = picture.copy()
    near = cv2.morphologyEx(away.astype("uint8"), cv2.MORPH_CLOSE, cv2.getStructuringElement(0, (31, 31))) > 0
    rows, columns = near.nonzero()
    picture[rows - int(rows.mean()) + at[1], columns - int(columns.mean()) + at[0]] = die[near]
    return picture


def test_a_tile_and_a_monster_answer_once_and_share_the_tray_with_dice(server, players, camera):
    teach(server.table, PANTRY), teach(server.table, KETTLE)
    explore(players)
    camera.show(tray(PANTRY, KETTLE))
    assert [step.commands[0].get("subject") for step in server.table.view.log[:2]] == ["monster-1", "room-1"]
    players.roll("yellow")
    while players.prompt["kind"] != "roll_munchkins":
        players.post(next(choice for choice in players.prompt["choices"] if choice["likely"])["command"])
    camera.show(with_die(tray(PANTRY, KETTLE), (640, 820)))
    assert server.table.view.log[0].commands[0]["values"] == [5]
    assert server.table.view.drafts.all == ()


def test_a_card_counts_again_only_after_it_has_left_the_tray(server, players, camera):
    teach(server.table, HAT)
    players.new_game(2, "cards")
    players.do("start_turn", player="blue")
    camera.show(tray(HAT))
    players.choose("Play it on: Ana")
    camera.show(lay(tray(), picture_of(HAT), (700, 500), 520, 50))
    assert server.table.view.offer is None
    camera.show(tray())
    camera.show(tray(HAT))
    players.choose("Play it on: Bo")
    assert [len(player["items"]) for player in players.game["players"]] == [1, 1]


def test_a_new_card_is_read_from_the_still_and_then_known_until_that_is_undone(server, players, camera):
    table = server.table
    camera.show(tray(KETTLE))
    camera.show(tray(HERON))
    camera.show(tray())
    camera.show(tray(KETTLE))
    until(table, lambda view: all(draft.stage == "read" for draft in view.drafts.all))
    heron, kettle = players.call("/api/drafts")
    assert (camera.stills, heron["facts"]["name"], table.view.box.entries) == (2, "Backwards Heron", {})
    assert {"kind": kettle["kind"], **kettle["facts"]}.items() >= KETTLE.items()
    players.do("confirm_draft", draft=kettle["id"])
    camera.show(with_die(tray(KETTLE), (900, 500)))
    assert len(table.view.drafts.all) == 1
    camera.show(tray())
    camera.show(tray(KETTLE))
    assert table.view.drafts.all[0].subject == "monster-1"
    players.do("undo")
    camera.show(tray())
    camera.show(tray(KETTLE))
    assert table.view.drafts.all[0].subject is None


def test_a_die_that_is_drawn_on_a_card_is_no_roll_and_one_that_lands_on_it_is_a_question(server, players, camera):
    players.new_game()
    steps = len(server.table.view.log)
    laid = lay(tray(), with_die(picture_of(HAT), (290, 450)), (500, 480), 800, 0)
    assert server.run.camera_loop._reader.read(laid, "d6").dice
    camera.show(laid)
    assert (len(server.table.view.log), server.table.view.proposal, camera.stills) == (steps, None, 0)
    camera.show(with_die(laid, (380, 720), 3))
    assert (len(server.table.view.log), server.table.view.proposal.roll.values) == (steps, (3,))


def test_the_face_of_a_die_is_no_tile(server, players, camera, monkeypatch):
    picture = with_die(with_die(tray(), (400, 400), 2), (800, 500), 6)
    left, top, right, bottom = server.run.camera_loop._reader.read(picture, "d6").dice[0].box
    face = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
    for module in (finder, tray_cards):  # As happens with some real dice from close by.
        monkeypatch.setattr(module, "outlines", lambda _: [face])
    players.new_game()
    camera.show(picture)
    view = server.table.view
    assert (view.drafts.all, [die.value for die in view.proposal.dice]) == ((), [2, 6])


def test_a_folder_gives_cards_when_they_are_asked_for_and_keeps_dice_back(start_server, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    for number, picture in enumerate([tray(PANTRY), draw_tray([("monster", "yellow", None)], 0)]):
        cv2.imwrite(str(folder / f"{number}.jpg"), picture)
    server = start_server(opener=camera_of(Settings(camera=str(folder))))
    teach(server.table, PANTRY)
    explore(server.players)
    until(server.table, lambda view: view.prompt.kind == "pick_monster")
    while not server.run.camera_loop._kept_back:
        time.sleep(0.05)
    assert server.table.view.proposal is None
    server.players.do("pick", kind="monster")
    view = until(server.table, lambda view: view.game.monsters)
    assert view.game.monsters[0].base == "yellow"


def test_a_card_whose_drawing_passes_for_a_large_die_is_still_a_card(server, players, monkeypatch):
    loop = server.run.camera_loop
    picture = lay(tray(), picture_of(KETTLE), (640, 480), 750, 70)
    die = loop._reader.read(draw_tray(DIE, 1), "d6").dice[0]
    mistaken = Reading.of([replace(die, box=(340, 180, 940, 780))], [])
    assert mistaken.dice[0].sure
    monkeypatch.setattr(loop._reader, "read", lambda *_: mistaken)
    players.new_game()
    loop.see(Frame(picture, is_throw=True))
    view = server.table.view
    assert (len(view.drafts.all), view.proposal, view.last_roll) == (1, None, None)


def test_two_cards_with_the_same_wrong_guess_are_two_cards(server, monkeypatch):
    guess, index = teach(server.table, HAT), server.run.service.cards.index
    find = index.find
    monkeypatch.setattr(index, "find", lambda picture: [replace(c, known=guess, sure=False) for c in find(picture)])
    for card, angle in ((KETTLE, 0), (HERON, 60)):
        server.run.camera_loop.see(Frame(lay(tray(), picture_of(card), (640, 480), 600, angle), is_throw=True))
    assert len(server.table.view.drafts.all) == 2


def misread(server, monkeypatch, box, *, sure):
    """The dice reader takes what is in the box for a die."""
    reading = Reading.of([ReadDie("d6", 5, box, sure)])
    monkeypatch.setattr(server.run.camera_loop._reader, "read", lambda *_: reading)


@pytest.mark.parametrize("length", [300, 700])
def test_a_new_tile_that_passes_for_a_die_is_still_a_tile(server, players, monkeypatch, length):
    half = length // 2
    misread(server, monkeypatch, (640 - half, 480 - half, 640 + half, 480 + half), sure=True)
    players.new_game()
    server.run.camera_loop.see(Frame(lay(tray(), picture_of(PANTRY), (640, 480), length, 5), is_throw=True))
    view = server.table.view
    assert ([draft.kind for draft in view.drafts.all], view.proposal, view.last_roll) == (["room"], None, None)


@pytest.mark.parametrize("sure", [False, True])
def test_a_drawing_that_passes_for_a_die_does_not_hide_that_another_card_has_come(server, monkeypatch, sure):
    misread(server, monkeypatch, (490, 300, 790, 660), sure=sure)
    for card in (KETTLE, HERON):
        server.run.camera_loop.see(Frame(lay(tray(), picture_of(card), (640, 480), 600, 0), is_throw=True))
    assert [draft.is_lying for draft in server.table.view.drafts.all] == [True, False]
