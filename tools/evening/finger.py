"""One finger on the table screen. It reaches only what a player could, and counts every tap."""

import json
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import parse_qsl

from tools.drivers.browser import IS_CURRENT, PATIENCE_MS

FEW = 6
"""So many entries are looked through without a shelf."""

LOOK = """async ([revision, patience]) => {
    for (const end = Date.now() + patience; !(IS_CURRENT)(revision); await new Promise((go) => setTimeout(go, 8))) {
        if (Date.now() > end) throw new Error("The page has not caught up");
    }
    document.querySelector("#moment.playing [data-act]")?.click();  // It passes by itself.
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const foldsOver = (element) => {
        const fold = element.parentElement?.closest("details:not([open])");
        if (!fold) return [];
        const lid = fold.querySelector("summary");
        return [...foldsOver(fold), ...(lid.contains(element) ? [] : [lid])];
    };
    const all = scope.querySelectorAll("button, input, [data-do], [data-open], .pictured-tile > svg");
    window.reach = [...all].map((element) => {
        const target = element.matches("[type=radio], [type=checkbox]") ? element.closest("label") : element;
        return {element, path: [...foldsOver(target), target]};
    }).filter(({path}) => path[0].checkVisibility({visibilityProperty: true}));
    const head = [Number(scope.dataset.revision), scope.dataset.panel ?? ""];
    return JSON.stringify([...head, window.reach.map(({element, path}, index) => [
        index, path.length, element.dataset.do ?? "", element.dataset.open ?? "", element.dataset.act ?? "",
        element.dataset.value ?? element.value ?? "", element.name ?? "", Boolean(element.checked),
        element.getAttribute("class") ?? "", element.dataset.shelf ?? element.dataset.colour ?? "",
        element.tagName === "svg" ? "picture" : element.matches("button") && !element.form ? "button" : element.type,
    ])]);
}""".replace("IS_CURRENT", IS_CURRENT)
TAP = """([index, across, down]) => window.reach[index].path.map((target) => {
    const aim = () => {
        const {x, y, width, height} = target.getBoundingClientRect();
        const point = {clientX: x + across * width, clientY: y + down * height};
        const hit = document.elementFromPoint(point.clientX, point.clientY);
        return target.contains(hit) && {hit, point};
    };
    const inSight = aim();
    if (!inSight) target.scrollIntoView({block: "center", behavior: "instant"});
    const {hit, point} = inSight || aim();
    if (!hit) throw new Error(`Something covers ${target.outerHTML}`);
    hit.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1, ...point}));
    if (target.type === "text") target.select(), target.focus();
    return !inSight;
})"""

UNPAINTED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 !important } * { animation: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""
"""The page is laid out and can be hit as ever, but Chromium need not paint it, which is most of its work."""


class Control(NamedTuple):
    """`cost` counts the folds that must be opened first. `mark` is its shelf, or its colour."""

    index: int
    cost: int
    do: str
    open: str
    act: str
    value: str
    name: str
    is_checked: bool
    css: str
    mark: str
    type: str

    @property
    def sends(self):
        return json.loads(self.do or "{}")

    @property
    def query(self):
        """Of the panel that it opens or amends."""
        return dict(parse_qsl(self.open.partition("?")[2] if self.open else self.value if self.act else ""))

    def opens(self, panel, **query):
        return self.open.partition("?")[0] == panel and self.query == query

    def says(self, **fields):
        return bool(self.do) and fields.items() <= self.sends.items()


class Finger:
    """`taps` are by cause. A control that had to be scrolled to counts in `scrolls` too."""

    def __init__(self, device):
        self.device, self.taps, self.scrolls, self.typed, self._cause = device, Counter(), Counter(), 0, ""
        self.panel, self._controls, self._revision = "", [], -1

    @contextmanager
    def because(self, cause):
        outer, self._cause = self._cause, cause
        yield
        self._cause = outer

    def look(self):
        """The controls of the open panel, or else of the page."""
        while self._revision < (revision := self.device.server.table.view.revision):
            seen = self.device.page.evaluate(LOOK, [revision, 4 * PATIENCE_MS])
            self._revision, self.panel, controls = json.loads(seen)
            self._controls = [Control(*control) for control in controls]
        return self._controls

    def find(self, is_wanted):
        return min(filter(is_wanted, self.look()), key=lambda each: (each.cost, bool(each.mark)), default=None)

    def tap(self, wanted, at=(0.5, 0.5)):
        """A control of the latest look, or the nearest that passes a test."""
        control = wanted if isinstance(wanted, Control) else self.find(wanted)
        assert control, f"nothing to tap for {self._cause} in {self.panel or 'the page'}"
        scrolled = self.device.page.evaluate(TAP, [control.index, *at])
        self._revision = -1
        self.taps[self._cause] += len(scrolled)
        self.scrolls[self._cause] += sum(scrolled)

    def tries(self, is_wanted):
        if control := self.find(is_wanted):
            self.tap(control)
        return bool(control)

    def pick(self, is_wanted):
        """An entry of a list, by way of its shelf if the list has shelves."""
        entry = self.find(is_wanted)
        if entry and entry.mark and sum(bool(each.mark) for each in self.look()) > FEW:
            self.tries(lambda shelf: shelf.name == "_shelf" and shelf.value == entry.mark)
        self.tap(is_wanted)

    def type(self, is_wanted, text):
        """One more tap puts the keyboard away."""
        self.tap(is_wanted)
        self.device.page.keyboard.insert_text(text)
        self.device.page.evaluate("document.activeElement.blur()")
        self.typed += len(text)
        self.taps[self._cause] += 1

    def close_panels(self):
        self.look()
        if self.panel:
            self.tap(lambda control: control.act == "close")
