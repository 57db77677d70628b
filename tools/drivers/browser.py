"""Real Chromium as a table screen or a phone, over plain HTTP on a name that is not localhost."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tools.drivers.players import CODE

HOST = "table.test"
PATIENCE_MS = 30_000
SCREENS = {"small": (800, 480), "medium": (1280, 720), "large": (1920, 1080)}
PHONES = {"narrow": (320, 568), "compact": (360, 640), "usual": (390, 844)}
IS_CURRENT = """revision => document.querySelector("body[data-link=live]:not(:has(.sending, [aria-busy=true]))")
    && [...document.querySelectorAll("body, dialog[open]")].every(element => element.dataset.revision >= revision)"""
BRING_INTO_VIEW = """element => {
    document.querySelector("#moment.playing [data-act]")?.click();  // Sooner than sitting through it.
    element.scrollIntoView({block: "nearest", inline: "nearest"});
}"""
UNHURRIED = """{
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    Object.defineProperty(Event.prototype, "timeStamp", {get() { return stamp.call(this) + 1000; }});
}"""
"""Dates every tap a second later, as if someone had looked first. The page holds back a tap that comes sooner."""
COUNT_CLICKS = 'window.clicks = 0; addEventListener("click", () => clicks++, true);'
"""Also those that the page holds back."""
SLOW_TIMERS = "window.setTimeout = (later => (f, ms, ...a) => later(f, ms * 20, ...a))(setTimeout);"
"""A script with which a banner outlasts a slow machine."""


@contextmanager
def chromium():
    """The system's Chromium, or else Playwright's own. It can reach this machine and nothing else."""
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server", "--disable-gpu", rules])
        yield browser
        browser.close()


class Device:
    """A page that someone uses. `taps` counts their taps, and `errors` is what the browser complained of.

    Their taps are unhurried, however fast they are made, unless they are `hasty`.
    """

    def __init__(self, browser, server, path, size, *, hasty=False, script="", **options):
        self.server, self.taps, self.errors = server, 0, []
        self.origin = f"http://{HOST}:{server.port}"
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"has_touch": True, "is_mobile": path == "/", "reduced_motion": "reduce"} | options
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(f"{COUNT_CLICKS if hasty else UNHURRIED}\n{script}")
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        self.page.on("response", lambda reply: reply.status >= 500 and self.errors.append(reply.url))
        self.page.goto(f"{self.origin}{path}?code={CODE}")
        self.settle()

    def close(self):
        self.context.close()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        """Wait until the page, and any panel over it, shows the table's latest revision."""
        while True:
            revision = self.server.table.view.revision
            self.page.wait_for_function(IS_CURRENT, arg=revision, polling=10)
            if revision == self.server.table.view.revision:
                return self

    def open_panel(self, name):
        """Go straight to a panel, by its name and query, without counting the taps that lead there."""
        self.page.evaluate("name => import('/static/panels.js').then(panels => panels.open(name))", name)
        return self.settle()

    def button(self, name):
        """The button of that name, in the open panel if there is one."""
        scope = self["dialog[open], body:not(:has(dialog[open]))"]
        return scope.get_by_role("button", name=name, exact=isinstance(name, str)).first

    def tap(self, *targets):
        """Tap buttons by name, or locators, one after the other."""
        for target in targets:
            element = target if hasattr(target, "click") else self.button(target)
            element.evaluate(BRING_INTO_VIEW)
            element.click()
            self.taps += 1
            self.settle()
        return self

    @contextmanager
    def budget(self, most):
        before = self.taps
        yield
        assert self.taps - before <= most, f"that took {self.taps - before} taps"


def table_screen(browser, server, size="small", **options):
    return Device(browser, server, "/table", SCREENS[size], **options)


def phone(browser, server, name=None, size="usual", **options):
    """With a `name`, that player has joined on it."""
    device = Device(browser, server, "/", PHONES[size], **options)
    if name:
        device.tap(name)
        device[".whoami"].wait_for()
    return device
