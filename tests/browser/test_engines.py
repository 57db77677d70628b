"""A short game in real WebKit and Firefox."""

import json
import os
import shutil

import pytest

from tests.cards import HAT, photo, teach
from tools.drivers import engines

WATCH = """window.errors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, event => errors.push(String(event.message ?? event.reason ?? event.blockedURI)));
    }"""
LISTEN = """import("/static/sound.js").then(sound => window.ours = sound.audio());
    addEventListener("click", () => window.fresh = new AudioContext(), {once: true});"""
"""Sound made within a tap plays if anything can: on a machine with no sound card, Firefox's never does."""
HEIGHT = "return document.querySelector('dialog').offsetHeight"


@pytest.fixture(params=[(engines.webkit, "WebKitWebDriver"), (engines.firefox, "firefox-esr")], ids=lambda p: p[1])
def phone(request, server):
    start, program = request.param
    if not (shutil.which(program) or os.environ.get("EVERY_BROWSER")):
        pytest.skip(f"{program} is not installed")
    with start(server) as phone:
        yield phone


def command(kind, *more):
    """A selector for the button that sends a command of that kind, with `more` somewhere in it."""
    return "".join(f"[data-do*='{part}']" for part in (f'"{kind}"', *more))


def open_panel(phone, name):
    phone.run("import('/static/panels.js').then(panels => panels.open(arguments[0]))", name)
    phone.wait_for("return document.querySelector('dialog[open]')?.dataset.panel === arguments[0]", name)


def test_a_short_game(server, players, phone, tmp_path):
    players.lay_out(2)
    players.monster((1, 0), level=1)
    players.do("start_turn", player="blue")
    phone.open()
    assert phone.run("return isSecureContext") is False
    phone.tap('[data-act="be"][data-value="blue"]')
    open_panel(phone, "settings")
    phone.tap('[data-act="sound"]')
    assert "sound=on" in phone.run("return document.cookie")

    open_panel(phone, "give?player=blue")
    before = phone.run(HEIGHT)
    phone.tap('[type="radio"][value="100"]')
    assert phone.run(HEIGHT) == before, "the panel jumped under the finger"

    phone.open()
    phone.run(WATCH)
    phone.run(LISTEN)
    phone.tap(command("walk", '"E"'), command("play_card", '"munchkins"', ":3"), command("announce"))
    phone.tap(command("roll", "[6]"))
    players.roll(1)
    phone.settle()
    phone.tap(command("resolve"))
    assert players.player("blue")["level"] == 2
    phone.tap(command("undo"))
    assert players.player("blue")["level"] == 1

    assert phone.run("return ours.state") == phone.run("return fresh.state"), "sound did not survive the reload"

    teach(server.table, HAT)
    (file := tmp_path / "hat.jpg").write_bytes(photo(HAT))
    phone.upload("#dock [data-photo]", file)
    phone.wait_for("return document.querySelector('.hand') && document.getElementById('upload').hidden")
    phone.tap(command("confirm_draft", '"blue"'))
    assert [item["name"] for item in players.player("blue")["items"]] == ["Colander Hat"]

    box = players.call("/api/box")
    (file := tmp_path / "box.json").write_text(json.dumps(box))
    open_panel(phone, "box")
    phone.upload("[data-import]", file)
    assert phone.wait_for("return document.querySelector('#toast.good')?.innerText").strip() == "The file is imported."
    assert phone.run("return errors") == []
