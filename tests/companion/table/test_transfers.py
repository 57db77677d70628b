"""The box belongs to all games, and nothing that is imported twice is there twice."""

import base64
import json
import threading
from contextlib import ExitStack
from functools import partial

import numpy as np
import pytest

from companion.rules.model import refusals
from companion.runtime.pictures import recode
from companion.storage import entries, game_file
from companion.storage.box_file import export_box
from companion.table import Sender, archive, transfers
from companion.words import Words
from tests.companion.storage.folders import FORMATS, SEATS, do, gain, table_in
from vision.pictures import jpeg, load_picture

PICTURE = jpeg(np.full((90, 60, 3), (20, 90, 200), np.uint8), 90)


@pytest.fixture
def tables(tmp_path):
    with ExitStack() as stack:
        yield [stack.enter_context(table_in(tmp_path / name)) for name in ("ours", "theirs")]


@pytest.fixture
def table(tables):
    return tables[0]


def learn(table, subject=None, kind="room", **facts):
    return do(table, "learn", subject=subject, kind=kind, facts=facts).log[0].events[0].subject


def listed(table, kind="room"):
    return [dict(known.facts) for known in table.view.box.of_kind(kind)]


def take_box(table, file):
    if isinstance(file, dict):
        file = json.dumps({"format": "quest-companion box", "version": 1, **file}).encode()
    return transfers.import_box(table, file, recode, Sender())


def take_game(table, file):
    return transfers.import_game(table, file, recode, Sender())


def game_with_a_monster(table, **facts):
    do(table, "new_game", players=SEATS, in_progress=True)
    do(table, "lay_room", at=(1, 0))
    do(table, "add_monster", at=(1, 0), base="red", subject=learn(table, kind="monster", level=3, **facts))
    return table.view.game_id


def test_undo_in_an_older_game_leaves_what_a_newer_game_uses(table):
    older = game_with_a_monster(table, name="Slug")
    learn(table, "monster-1", level=5)
    do(table, "new_game", players=SEATS)
    do(table, "resume_game", game=older)
    while table.view.undo:
        do(table, "undo")
    assert (listed(table, "monster"), table.view.game.monsters) == ([{"level": 5, "name": "Slug"}], [])
    do(table, "resume_game", game=2)
    gain(table)
    do(table, "resume_game", game=older)
    while table.view.redo:
        do(table, "redo")
    assert table.view.box[table.view.game.monsters[0].card].facts == {"level": 5, "name": "Slug"}


def test_in_an_older_game_what_was_just_taught_is_still_undone(table):
    older = game_with_a_monster(table)
    do(table, "new_game", players=SEATS)
    do(table, "resume_game", game=older)
    learn(table, "monster-1", level=9)
    do(table, "undo")
    assert listed(table, "monster") == [{"level": 3}]


def test_another_game_follows_a_merge_and_its_export_names_the_entry_that_is_left(tables):
    ours, theirs = tables
    older = game_with_a_monster(ours)
    do(ours, "new_game", players=SEATS)
    do(ours, "merge", subject="monster-1", into=learn(ours, kind="monster", name="Slug"))
    take_game(theirs, transfers.export_game(ours, older))
    assert listed(theirs, "monster") == listed(ours, "monster") == [{"name": "Slug", "level": 3}]
    assert do(ours, "resume_game", game=older).game.monsters[0].card == "monster-2"


def test_an_entry_is_itself_however_it_has_changed_and_wherever_it_has_been(tables):
    ours, theirs = tables
    room, named = learn(ours, arrow_red="N"), learn(ours, name="Attic")
    older = export_box(ours.view.box)
    take_box(theirs, older)
    learn(ours, room, arrow_red="S", search=1)
    learn(ours, named, name="Loft")
    learn(theirs, "room-2", deal=2)
    added, conflicts = take_box(ours, older)
    assert (added, [(c.fact, c.theirs) for c in conflicts]) == (0, [("name", "Attic"), ("arrow_red", "N")])
    take_box(ours, export_box(theirs.view.box))
    assert listed(ours) == [{"arrow_red": "S", "search": 1, "deal": 2}, {"name": "Loft"}]


def test_strangers_that_are_alike_in_a_fact_or_two_stay_two(tables):
    for table in tables:
        learn(table, arrow_red="N")
    take_box(tables[0], export_box(tables[1].view.box))
    assert len(listed(tables[0])) == 2


def test_an_entry_copied_within_a_file_is_a_new_one(table):
    learn(table, name="Attic", search=1)
    file = json.loads(export_box(table.view.box))
    file["rooms"].insert(0, {**file["rooms"][0], "name": "Cellar"})
    assert take_box(table, file) == (2, [])
    assert [room["name"] for room in listed(table)] == ["Attic", "Cellar"]


def test_our_own_export_of_version_1_duplicates_nothing_that_has_learned_more(table):
    learn(table, arrow_red="N", search=1)
    learn(table, arrow_red="N", deal=1, name="Attic")
    assert take_box(table, {"rooms": [{"arrow_red": "N"}, {"search": 1}]}) == (0, [])
    assert take_box(table, {"rooms": [{"arrow_red": "N"}] * 3})[0] == 1


def test_names_differ_by_their_accents_but_not_by_how_those_are_encoded(table):
    learn(table, name="Säde")
    take_box(table, {"rooms": [{"name": "Sade"}, {"name": " SA\u0308DE", "search": 1}]})
    assert listed(table) == [{"name": "Säde", "search": 1}, {"name": "Sade"}]


def test_a_box_cannot_outgrow_its_own_import(tables):
    ours, theirs = tables
    take_box(ours, {"items": [{"name": f"Spoon {number}"} for number in range(entries.MAX_ENTRIES)]})
    for grow in (lambda: learn(ours, name="Attic"), lambda: take_box(ours, {"rooms": [{"name": "Attic"}]})):
        with pytest.raises(refusals.BoxFull):
            grow()
    assert take_box(theirs, export_box(ours.view.box))[0] == entries.MAX_ENTRIES
    assert entries.MAX_FACTS_BYTES * 2 + entries.MAX_PICTURES * entries.MAX_PICTURE_BYTES * 4 / 3 < entries.MAX_FILE


def test_one_undo_takes_a_game_import_back(table):
    do(table, "new_game", players=SEATS)
    take_game(table, (FORMATS / "game-1.json").read_bytes())
    do(table, "undo")
    assert (len(archive.saved_games(table)), table.view.box.entries) == (1, {})
    with pytest.raises(refusals.NoSuchGame):
        do(table, "resume_game", game=2)
    do(table, "redo")
    assert (len(archive.saved_games(table)), listed(table, "monster")[0]["name"]) == (2, "Slug")
    do(table, "undo")
    gain(table)
    assert list(table.journal.games) == [1]


def test_undoing_an_import_leaves_a_game_that_has_been_played_since(table):
    do(table, "new_game", players=SEATS)
    do(table, "resume_game", game=take_game(table, (FORMATS / "game-1.json").read_bytes()).id)
    gain(table)
    do(table, "resume_game", game=1)
    do(table, "undo")
    assert (len(archive.saved_games(table)), listed(table, "monster")[0]["name"]) == (2, "Slug")


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_imported_twice_or_back_home_has_no_twin(tables, version):
    ours, theirs = tables
    number = game_with_a_monster(ours)
    learn(ours, "room-1", search=1)
    do(ours, "lay_room", at=(2, 0))
    file = json.loads(transfers.export_game(ours, number))
    if version == 1:
        file = json.loads(json.dumps(file), object_hook=as_version_1)
    file, reordered = (json.dumps(file, sort_keys=is_sorted).encode() for is_sorted in (False, True))
    first = take_game(theirs, file)
    for table in tables:
        learn(table, "monster-1", treasures=2)
    gain(ours)
    assert (first.is_new, take_game(theirs, reordered), take_game(ours, file)) == (True, (1, False, []), (1, False, []))
    assert [len(listed(table, "monster")) for table in tables] == [1, 1]
    assert take_game(theirs, transfers.export_game(ours, number)).is_new


def as_version_1(part):
    if "format" in part:
        box = {subject: {k: v for k, v in facts.items() if k != "id"} for subject, facts in part["box"].items()}
        return {**part, "version": 1, "time": None, "box": box}
    return part


def test_a_saved_game_is_deleted_for_good_but_never_the_one_in_play(tmp_path):
    with table_in(tmp_path) as table:
        for _ in range(2):
            game_with_a_monster(table)
        with pytest.raises(refusals.GameInPlay):
            do(table, "delete_game", game=2)
        do(table, "resume_game", game=1)
        do(table, "delete_game", game=2)
    with table_in(tmp_path) as table:
        assert ([saved.id for saved in archive.saved_games(table)], len(listed(table, "monster"))) == ([1], 2)
        assert do(table, "new_game", players=SEATS).game_id == 3


def test_pictures_leave_only_when_asked_for_and_arrive_made_anew(tables):
    ours, theirs = tables
    number = game_with_a_monster(ours, picture=ours.keep_picture(PICTURE + b"whatever came with it"))
    assert b"picture" not in export_box(ours.view.box)
    assert "picture" not in json.loads(transfers.export_game(ours, number))["box"]["monster-1"]
    take_game(theirs, transfers.export_game(ours, number, ours.picture))
    arrived = theirs.picture(listed(theirs, "monster")[0]["picture"])
    assert b"whatever" not in arrived and np.allclose(load_picture(arrived), (20, 90, 200), atol=3)
    assert take_box(theirs, export_box(ours.view.box, ours.picture)) == (0, [])


@pytest.mark.parametrize("picture", [PICTURE[:200], PICTURE + bytes(entries.MAX_PICTURE_BYTES)], ids=["cut", "large"])
def test_a_file_with_a_bad_picture_is_refused_whole(table, picture):
    with pytest.raises(refusals.BadFile) as refused:
        take_box(table, {"rooms": [{"name": "Attic", "picture": base64.b64encode(picture).decode()}]})
    text = "That file cannot be used: rooms[0] (Attic).picture must be a JPEG in Base64, of at most 80 kB."
    assert (Words(table.view, "en").refusal(refused.value), listed(table)) == (text, [])


def test_a_picture_needs_the_code_but_not_the_writer(server, players):
    name = server.table.keep_picture(PICTURE)
    with server.table.writing:
        status, headers, body = players.fetch(f"/api/pictures/{name}")
    assert (status, headers["Content-Type"], body) == (200, "image/jpeg", PICTURE)
    assert players.fetch(f"/api/pictures/{name}", headers={})[0] == 401
    assert players.fetch(f"/api/pictures/{'0' * 32}")[0] == 404
    players.do("learn", kind="item", facts={"picture": name})
    assert base64.b64decode(players.call("/api/box?pictures=1")["items"][0]["picture"]) == PICTURE


@pytest.mark.parametrize("lessons", [1, 2])
def test_what_play_teaches_while_a_game_is_being_imported_is_kept(tables, monkeypatch, lessons):
    ours, theirs = tables
    file = transfers.export_game(ours, game_with_a_monster(ours))
    read_game, levels = game_file.read_game, list(range(lessons))

    def read_during_play(*arguments):
        if levels:
            player = threading.Thread(target=partial(learn, theirs, kind="monster", level=10 + levels.pop()))
            player.start()
            player.join(30)
            assert not player.is_alive()
        return read_game(*arguments)

    monkeypatch.setattr(game_file, "read_game", read_during_play)
    number = take_game(theirs, file).id
    assert sorted(monster["level"] for monster in listed(theirs, "monster")) == [3, 10, 11][: lessons + 1]
    assert theirs.view.box[theirs.journal.state(number).monsters[0].card].facts == {"level": 3}
