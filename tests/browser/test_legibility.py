"""No text is cut off, broken within a word or too faint: every screen and panel, in every language and a longer one.

The server renders each, and one page for each kind of device shows them one after the other.
"""

import html
import json
import re
from collections import defaultdict
from itertools import chain
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from flask_babel import force_locale

from companion.rules.model.facts import Subject
from companion.table.drafts import Draft
from companion.words.catalogues import LANGUAGES
from tests.cards import KETTLE, as_read
from tools.drivers import scenes
from tools.drivers.players import CODE
from web.pages import layouts, panels
from web.pages.games import screen_of

CHECKER = Path(__file__).with_name("legible.js").read_text(encoding="utf-8")
NO_STREAM = "window.EventSource = class { close() {} }; window.setTimeout = () => {}"
HAS_THE_PIS_FONT = "() => new FontFace('probe', 'local(Quicksand), local(\"Quicksand Regular\")').load().then(Boolean)"
ONLY_IN_THE_DEMO = {"tray", "deck"}
NEW_TEXTS = 3
JPEG = as_read(KETTLE).jpeg


def still(device):
    """Cut a page off from the game, so that it shows only what it is given."""
    device.page.evaluate(NO_STREAM)
    device.page.evaluate("import('/static/link.js').then(link => link.connect())")
    device.page.evaluate(CHECKER)
    return device.page


def faults_of(page, samples):
    return page.evaluate("samples => JSON.parse(samples).map(faultsOf)", json.dumps(samples))


def more_scenes(server):
    """What the common scenes lack: no names, Items, a broken limit, long names, and cards that were shown."""
    players = server.players
    players.do("new_game", mode="quest", players=[{"colour": colour} for colour in scenes.COLOURS], in_progress=True)
    players.room((1, 0), "Lost Property Office of the Under-Mayor")
    players.room((0, 1), "Broomcupboard 12")
    for name in ("Stale Baguette", "Uncomfortable Oars"):
        players.do("add_item", player="blue", name=name, facts={"bonus": 2, "slot": "two_hands", "value": 400})
    players.do("start_turn", player="blue")
    yield "unnamed"
    monster = players.monster((1, 0), "Disappointed Grandfather Clock", level=12, dice=2)
    players.do("walk", side="E")
    for level in (5, 10, -5):
        players.do("enhance", monster=monster, level=level, treasures=1)
    players.do("adjust_roll", player="blue", dice=1)
    yield "unnamed-fight"
    card = players.teach("Moth Eaten Moth")
    facts = {"name": "Sulking Kettle", "level": 6, "treasures": 2}
    server.table.take_drafts([Draft(JPEG, "monster", "read", facts=facts, doubtful=frozenset({"level"}))])
    yield "new-card"
    server.table.take_drafts([Draft(JPEG, "monster", "unread", subject=Subject(card))])
    yield "known-card"


class Samples:
    """The HTML of each screen, and of each kind of panel that taps lead to from it, in every language."""

    def __init__(self, server):
        self.server, self.found, self.panels, self.texts = server, defaultdict(list), defaultdict(set), set()
        self.clients = {language: server.run.app.test_client() for language in LANGUAGES}
        for language, client in self.clients.items():
            client.set_cookie("language", language)

    def take(self, scene):
        for language in LANGUAGES:
            with self.server.run.app.test_request_context(), force_locale(language):
                screen = screen_of(self.server.table.view)
                pages = {"table": layouts.table(screen), "phone": layouts.phone(screen, "all")}
            for kind, parts in pages.items():
                self.found[kind].append((scene, language, parts))
            if language == "en":
                self._follow("".join(chain(*(parts.values() for parts in pages.values()))), set())

    def _panel(self, address, language):
        reply = self.clients[language].get(f"/panels/{address}", headers={"Authorization": f"Bearer {CODE}"})
        assert reply.status_code == 200, address
        return reply.text

    def _follow(self, markup, opened):
        """A panel is taken again whenever it has a new kind of part, or several new texts."""
        for address in map(html.unescape, re.findall('data-open="([^"]*)"', markup)):
            name, _, query = address.partition("?")
            if (key := (name, *parse_qs(query))) in opened:
                continue
            opened.add(key)
            english = self._panel(address, "en")
            classes = set(" ".join(re.findall('class="([^"]*)"', english)).split()) - set(scenes.COLOURS)
            texts = set(re.findall(r">\s*([^\W\d][^<\d]{8,})", english))
            if classes - self.panels[name] or len(texts - self.texts) > NEW_TEXTS:
                self.panels[name] |= classes
                self.texts |= texts
                for language in LANGUAGES:
                    parts = {"panel": self._panel(address, language)}
                    for found in self.found.values():
                        found.append((address[:40], language, parts))
                self._follow(english, opened)


def test_every_screen_and_panel_can_be_read(server, open_on):
    pages = {"table": still(open_on.table()), "phone": still(open_on.phone(size="compact"))}
    assert pages["table"].evaluate(HAS_THE_PIS_FONT), "Install fonts-quicksand"
    samples = Samples(server)
    for scene in chain(scenes.quest(server), more_scenes(server), scenes.cards(server)):
        samples.take(scene)
    faults = defaultdict(list)
    for kind, page in pages.items():
        found = samples.found[kind] + [(at, "en+40%", parts) for at, tag, parts in samples.found[kind] if tag == "en"]
        asked = [{"parts": parts, "isLengthened": "+" in tag, "checksColours": tag == "en"} for _, tag, parts in found]
        for (where, tag, _), each in zip(found, faults_of(page, asked), strict=True):
            for fault in each:
                faults[f"{kind} {tag}: {fault}"].append(where)
    assert not faults, "\n".join(f"{fault} at {', '.join(places[:3])}" for fault, places in faults.items())
    assert panels.NAMES - samples.panels.keys() <= ONLY_IN_THE_DEMO, "Add a scene that leads there"


@pytest.mark.parametrize("kind", ["table", "phone"])
def test_the_check_finds_each_kind_of_fault(open_on, kind):
    page = still(open_on.table() if kind == "table" else open_on.phone(size="compact"))
    cases = {
        "": "<p>Nothing is wrong with this.</p>",
        "cut off at the side": f'<p class="stat">{"Habitación 12 " * 30}</p>',
        "cut off below": f'<div class="art"><p class="turn">{"a b " * 40}</p></div>',
        "broken word": f"<p>{'a' * 200}</p>",
        "lone dot": "<p><b>one</b><br> · <br><b>two</b></p>",
        "low contrast": '<button class="dark"><small class="quiet">400</small></button>',
    }
    for fault, markup in cases.items():
        sample = {"parts": {"panel": f'<div class="sheet">{markup}</div>'}, "checksColours": True}
        (found,) = faults_of(page, [sample])
        assert any(each.startswith(fault) for each in found) if fault else found == [], (fault, found)
