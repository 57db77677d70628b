"""Nobody uninvited."""

import pytest

from tests.games import CODE
from web.app import create_app
from web.http import guard

HTML = {"Accept": "text/html"}


@pytest.fixture
def app(server):
    server.players.new_game()
    return create_app(server.run.service)


def phone(app, address="192.0.2.7"):
    """A client that the app takes for another device. Nothing goes over a network."""
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    return client


def bearer(code):
    return {"Authorization": f"Bearer {code}"}


def test_without_the_code_nobody_sees_or_changes_anything(app):
    rules = [rule for rule in app.url_map.iter_rules() if not rule.rule.startswith(("/static/", "/healthz"))]
    assert len(rules) > 15
    for rule in rules:
        path = rule.rule.partition("<")[0] + ("1" if rule.arguments else "")
        for method in rule.methods:
            response = phone(app).open(path, method=method, headers=HTML, json={"type": "undo"})
            assert response.status_code == 401 and b"Ana" not in response.data and CODE.encode() not in response.data
    assert phone(app).get("/healthz").status_code == 200


@pytest.mark.parametrize("path", ["/", "/table"])
def test_pages_take_the_code_as_a_header_and_arrive_rendered(app, path):
    response = phone(app).get(path, headers=bearer(CODE))
    assert b"Ana" in response.data
    assert "script-src 'self';" in response.headers["Content-Security-Policy"]


def test_scanning_leaves_a_cookie_and_takes_the_code_out_of_the_address(app):
    client = phone(app)
    response = client.get(f"/?code=+{CODE.lower()}")
    assert response.location == "/" and "HttpOnly" in response.headers["Set-Cookie"]
    assert client.get("/api/state").status_code == 200


def test_the_own_screen_needs_no_code_and_opens_no_door_to_another_site(app):
    screen = phone(app, "127.0.0.1")
    assert screen.get("/table", headers={"Host": "rebound.example"}).status_code == 401
    assert screen.get("/table", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 401
    assert screen.get("/api/state").status_code == 401
    assert screen.get("/table").status_code == 200
    command = {"type": "adjust", "player": "blue", "stat": "gear", "by": 1}
    for origin, status in (("http://other.example", 403), ("http://localhost:81", 403), ("http://localhost", 200)):
        assert screen.post("/api/commands", json=command, headers={"Origin": origin}).status_code == status


def test_guessing_is_limited_without_locking_out_those_who_are_in(app, monkeypatch):
    friend, guesser = phone(app), phone(app, "192.0.2.66")
    assert friend.get("/api/state", headers=bearer(CODE)).status_code == 200
    statuses = [guesser.get("/api/state", headers=bearer(code)).status_code for code in [*range(11), CODE]]
    assert statuses == [401] * 10 + [429] * 2
    for number in range(guard.GUESSES_IN_ALL):
        last = phone(app, f"198.51.100.{number}").get("/api/state", headers=bearer("WRONG"))
    assert last.status_code == 429
    assert friend.get("/api/state", headers=bearer(CODE)).status_code == 200
    monkeypatch.setattr(guard, "WINDOW", 0)
    assert guesser.get("/api/state", headers=bearer(CODE)).status_code == 200


@pytest.mark.parametrize("address", ["192.0.2.66", "127.0.0.1"])
def test_a_forwarded_address_earns_no_more_guesses(app, address):
    headers = [bearer("WRONG") | {"X-Forwarded-For": f"198.51.100.{number}"} for number in range(12)]
    statuses = [phone(app, address).get("/api/state", headers=each).status_code for each in headers]
    assert statuses == [401] * 10 + [429] * 2


def test_changing_the_code_drops_every_other_device(app):
    host, guest = phone(app), phone(app, "192.0.2.8")
    for client in (host, guest):
        client.get(f"/?code={CODE}")
    with guest.get("/api/events") as events:
        assert b"Ana" in next(events.response)
        assert host.post("/api/code").json["code"] != CODE
        assert list(events.response) == []
    assert (host.get("/api/state").status_code, guest.get("/api/state").status_code) == (200, 401)
