"""Photos from phones: whose eyes they are for, and what is refused."""

import io
import json

import pillow_heif
import pytest
from PIL import Image

from companion.table.drafts import MAX_DRAFTS, MAX_IN_ALL, MAX_PHOTO_BYTES
from tests.cards import FIZZ, HAT, HERON, KETTLE, as_read, photo, teach, until
from tools.drivers.players import CODE
from web.http.errors import Rejection
from web.http.photos import MAX_IN_WINDOW, MAX_WAITING, PhotoQueue


@pytest.fixture
def phone(server):
    """Makes a client with cookies of its own."""

    def phone():
        client = server.run.app.test_client()
        assert client.get(f"/?code={CODE}", follow_redirects=True).status_code == 200
        return client

    return phone


def all_read(table):
    until(table, lambda view: not any(draft.is_being_read for draft in view.drafts.all))


def first_event(client, path):
    with client.get(path, buffered=False) as stream:
        return next(iter(stream.response)).decode()


def test_a_program_that_keeps_no_cookie_takes_no_phones_place(server, phone):
    teach(server.table, HAT)
    program, hat = server.run.app.test_client(use_cookies=False), photo(HAT)

    def post():
        return program.post("/api/photos", data=hat, headers={"Authorization": f"Bearer {CODE}"}).json

    (oldest,) = post()["drafts"]
    server.table.take_drafts([as_read(HERON, owner=f"gone {n}", is_anonymous=True) for n in range(MAX_DRAFTS)])
    server.table.take_drafts([as_read(HERON, owner="a phone") for _ in range(MAX_IN_ALL - MAX_DRAFTS - 1)])
    assert post()["error"]["code"] == "too_many_drafts"
    assert phone().post("/api/photos", data=hat).json["found"] == 1
    waiting = [draft.id for draft in server.table.view.drafts.all]
    assert (len(waiting), oldest["id"] in waiting) == (MAX_IN_ALL, False)


def test_a_hand_is_shown_to_its_own_phone_alone_until_it_is_played(server, players, phone):
    teach(server.table, HAT)
    players.new_game(2, "cards")
    players.do("start_turn", player="blue")
    own, other = phone(), phone()

    def seen_by(client):
        pages = ("/", "/table", "/api/state", "/api/drafts", "/api/box?pictures=1", "/panels/teach", "/panels/log")
        return [client.get(path).text for path in pages] + [first_event(client, "/api/events")]

    before = seen_by(other)
    hat, fizz = own.post("/api/photos?who=yellow", data=photo(HAT, FIZZ)).json["drafts"]
    all_read(server.table)
    assert seen_by(other) == before
    for secret in (hat["id"], fizz["id"]):
        assert secret not in first_event(other, "/live/phone") + first_event(other, "/live/table")
        paths = f"/api/drafts/{secret}/picture", f"/api/arrow?draft={secret}&x=0&y=0"
        assert [other.get(path).status_code for path in paths] == [404, 404]
        assert [own.get(path).status_code for path in paths] == [200, 200]
    assert other.get(f"/panels/shown?id={hat['id']}").status_code == 410
    assert hat["id"] in first_event(own, "/live/phone")
    assert "Bottled Sneeze" in own.get("/panels/teach").text
    assert hat["choices"][0]["label"] == "Play it on: Bo"
    own.post("/api/commands", json=hat["choices"][0]["command"])
    assert [item["name"] for item in players.player("yellow")["items"]] == ["Colander Hat"]


def test_a_quest_monster_answers_only_the_prompt_that_it_was_photographed_for(server, players, phone):
    teach(server.table, KETTLE)
    players.lay_out(rooms=())
    players.do("start_turn", player="blue")
    earlier = players.do("walk", side="E")["revision"]
    now, own = players.do("pick", kind="room")["revision"], phone()
    assert own.post(f"/api/photos?revision={earlier}", data=photo(KETTLE)).json["drafts"][0]["stage"] == "known"
    assert players.prompt["kind"] == "pick_monster"
    assert own.post(f"/api/photos?revision={now}", data=photo(KETTLE)).json == {"found": 1, "drafts": []}
    assert (players.prompt["kind"], server.table.view.drafts.all) == ("roll_base", ())


def test_a_turned_heic_photo_teaches_several_and_only_cut_outs_are_kept(server, players, phone):
    own, sent = phone(), io.BytesIO()
    turned = Image.open(io.BytesIO(photo(KETTLE, HERON, HAT))).rotate(90, expand=True)
    pillow_heif.from_pillow(turned).save(sent, quality=70, enc_params={"preset": "ultrafast"})
    assert own.post("/api/photos?for=box", data=sent.getvalue()).json["found"] == 3
    all_read(server.table)
    players.do("keep_drafts", drafts=[draft["id"] for draft in own.get("/api/drafts").json], game="cards")
    entries = {facts["name"]: facts for facts in server.table.view.box.entries.values()}
    assert (entries["Backwards Heron"]["level"], entries["Colander Hat"]["slot"]) == (8, "headgear")
    for facts in entries.values():
        kept = Image.open(io.BytesIO(own.get(f"/api/pictures/{facts['picture']}").data))
        assert (facts["game"], kept.height, round(kept.width / 720, 1), dict(kept.getexif())) == ("cards", 720, 0.6, {})


def test_the_index_follows_merging_forgetting_and_importing(server, players, phone):
    own = phone()

    def recognised():
        (draft,) = own.post("/api/photos?for=box", data=photo(KETTLE)).json["drafts"]
        players.do("dismiss_draft", draft=draft["id"])
        return draft["stage"] == "known" and draft["subject"]

    subject, other = teach(server.table, KETTLE), players.teach("Kettle")
    exported = players.fetch("/api/box?pictures=1")[2]
    assert recognised() == subject
    players.do("merge", subject=subject, into=other)
    assert recognised() == other
    players.do("forget", subject=other)
    assert not recognised()
    players.call("/api/box", exported)
    assert server.table.view.box[recognised()].facts["name"] == "Grumpy Kettle"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (lambda: b"", 409, "empty"),
        (lambda: b"%PDF-1.7" * 50, 409, "not a photo"),
        (lambda: photo(HAT)[:9000], 409, "cut short"),
        (photo, 409, "No card or tile"),
        (lambda: bytes(MAX_PHOTO_BYTES + 1), 413, "too large"),
    ],
)
def test_what_is_no_photo_of_a_card_is_refused_with_its_cause(server, players, body, status, words):
    got, _, reply = players.fetch("/api/photos", body())
    assert (got, server.table.view.drafts.all) == (status, ())
    assert words in json.loads(reply)["error"]["message"]


def test_photos_are_limited_in_rate_and_in_how_many_wait(in_english):
    now = [0]
    queue = PhotoQueue(lambda: now[0])
    for _ in range(MAX_IN_WINDOW):
        with queue.turn("one"):
            pass
    with pytest.raises(Rejection, match="too_many_photos"), queue.turn("one"):
        pass
    now[0] = 61
    with queue.turn("one"):
        pass
    for _ in range(MAX_WAITING):
        queue._places.acquire()
    with pytest.raises(Rejection, match="photos_waiting"), queue.turn("another"):
        pass
