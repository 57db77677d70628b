"""Every phase and panel: it fits, its targets are big enough, and axe finds nothing serious."""

from itertools import chain
from urllib.parse import quote

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.rules.model.facts import Subject
from companion.runtime.virtual_tray import VirtualTray
from tests.cards import KETTLE, as_read
from tools.drivers import scenes
from tools.drivers.browser import PHONES, SCREENS
from web.pages import panels

FAULTS = """() => {
    const faults = [], root = document.documentElement, isTable = root.className === "table";
    const name = element => element.ariaLabel ?? element.textContent.trim().slice(0, 30);
    if (root.scrollWidth > root.clientWidth) faults.push("scrolls sideways");
    if (isTable && Math.max(root.scrollHeight, document.body.scrollHeight) > innerHeight) faults.push("scrolls");
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const targets = `button, a, input, select, summary, [role=button]${isTable ? "" : ", .exit"}`;
    for (const target of scope.querySelectorAll(targets)) {
        if (!target.checkVisibility()) continue;
        const box = target.getBoundingClientRect();
        if (Math.min(box.width, box.height) < 43.9) faults.push(`small: ${name(target)}`);
        const isOverfull = target.matches("button") && target.scrollWidth > target.clientWidth + 1;
        if (isOverfull) faults.push(`overfull: ${name(target)}`);
    }
    // On the table screen only the lists to pick from may need scrolling within their box.
    const boxes = ".choices:not(:has(.picks)), .moves, .news, #stage, #head, #players";
    for (const box of isTable ? scope.querySelectorAll(boxes) : []) {
        const excess = Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth);
        if (excess > 4) faults.push(`cut off: ${box.id || box.className}`);
    }
    return faults;
}"""
OPEN = """async name => {
    const panels = await import("/static/panels.js");
    await panels.close();
    await panels.open(name);
}"""
AUDITED = {"lobby", "link", "doubt", "monster-turn", "pick-room", "victory", "cards"}


def serious(device, within="html"):
    if not device.page.evaluate("'axe' in window"):
        device.page.evaluate(Axe().axe_script)
    audit = "async within => (await axe.run(within, {resultTypes: ['violations']})).violations"
    found = device.page.evaluate(audit, within)
    return [(v["id"], v["nodes"][0]["html"][:120]) for v in found if v["impact"] in ("serious", "critical")]


def faults_at(device, sizes):
    faults = []
    for width, height in sizes:
        if device.page.viewport_size["width"] != width:
            device.page.set_viewport_size({"width": width, "height": height})
            device.page.evaluate("dispatchEvent(new Event('resize'))")
        faults += [(width, fault) for fault in device.page.evaluate(FAULTS)]
    return faults


def faults_of_form(device):
    """One that has opened by itself is then closed, as it would hide the page from the checks."""
    if not device.settle()["dialog"].is_visible():
        return []
    faults = [("form", fault) for fault in device.page.evaluate(FAULTS)]
    device.tap("Close")
    return faults


def test_every_phase(server, open_on):
    table, phone, faults = open_on.table(), open_on.phone(size="narrow"), []
    for scene in chain(scenes.quest(server), scenes.cards(server)):
        if scene == "first-turn":
            phone.settle().tap("We all share this phone")
        # The layout scales with the screen, so the smallest is the tightest.
        sizes = reversed(SCREENS.values()) if scene in AUDITED else [SCREENS["small"]]
        found = faults_of_form(table) + faults_of_form(phone)
        found += faults_at(table, sizes) + faults_at(phone, [PHONES["narrow"]])
        if scene in AUDITED:
            found += serious(table) + serious(phone)
        faults += [(scene, *fault) for fault in found]
    assert faults == []


def test_every_panel(server, players, open_on):
    next(scene for scene in scenes.quest(server) if scene == "verdict")
    players.do("add_item", player="blue", name="Stale Baguette", facts={"bonus": 2, "slot": "two_hands", "value": 400})
    monster, item = players.game["monsters"][0]["id"], server.table.view.game.players[0].items[-1].id
    about = f"player=blue&stat=gold&item={item}&monster={monster}&room=1,0&kind=room&then={{}}&team=monsters&index=0"
    server.table.take_drafts([draft := as_read(KETTLE, is_for_box=True)])
    server.table.take_drafts([guess := as_read(KETTLE, is_for_box=True, subject=Subject("monster-1"))])
    server.run.service.tray = VirtualTray()
    about += f"&id={draft.id}"
    table, phone, faults = open_on.table(), open_on.phone("Ana", size="narrow"), []
    players.do("adjust_roll", player="blue", points=1)
    addresses = {name: f"{name}?{about}" for name in sorted(panels.NAMES)}
    said = quote('{"when": "fight", "if": {"is": "elf"}, "then": {"bonus": 2, "lose": "armor"}}')
    addresses |= {
        "die": f"die?{about}&owner=blue",
        "describe": "describe?kind=enhancer",
        "text": "text?subject=room-1",
        "a clause": f"text?subject=room-1&clause={said}&was={said}",
        "shown": f"shown?id={guess.id}",
        "every card": "play",
    }
    for name, address in addresses.items():
        for device in (table, phone):
            device.page.evaluate(OPEN, address)
            expect(device["dialog[open] h2"], name).to_have_count(1)  # An update may have overtaken the opening.
            device.settle()
            device["dialog"].evaluate("d => d.querySelectorAll('details').forEach(details => details.open = true)")
            faults += [(name, fault) for fault in device.page.evaluate(FAULTS)]
        faults += [(name, *fault) for fault in serious(phone, "dialog")]
    assert faults == []


def test_the_first_load_of_a_phone_is_small_even_in_the_largest_game(players, open_on):
    scenes.crowded(players)
    phone = open_on.phone()
    sizes = phone.page.evaluate("performance.getEntries().map(entry => entry.transferSize).filter(Boolean)")
    assert len(sizes) > 8 and sum(sizes) <= 60_000


def test_monsters_walk_and_great_moments_show_unless_motion_is_reduced(server, players, open_on):
    players.lay_out(2, rooms=[(2, 0)])
    players.room((1, 0), arrow_red="E")
    players.monster((1, 0))
    players.do("start_turn", player="blue")
    players.do("end_turn")
    lively, calm = open_on.table(reduced_motion="no-preference"), open_on.table()
    record = """() => {
        window.seen = [];
        document.addEventListener("update", () => {
            seen.push(...document.getAnimations().map(animation => animation.effect.target.nodeName));
            if (moment.checkVisibility()) seen.push(moment.textContent.trim());
        });
    }"""
    for table in (lively, calm):
        table.page.evaluate(record)
    players.roll("red")
    assert "g" in lively.settle().page.evaluate("seen")
    expect(calm.settle()[".trail"]).to_have_count(1)
    players.do("die", player="blue")
    assert set(calm.settle().page.evaluate("seen")) == {"Ana dies and loses their cards"}
