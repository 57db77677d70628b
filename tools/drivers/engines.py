"""Real WebKit and Firefox, as Debian packages them, which Playwright cannot drive.

Each is given the table as its only proxy, so it reaches nothing else, and sees plain HTTP on a name, as a phone does.
"""

import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tools.drivers.players import CODE

PATIENCE = 60
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
SETTLE = 0.45
"""Seconds that a player looks before tapping. The page holds back a tap that comes sooner."""
IS_CURRENT = """return Boolean(document.querySelector("body[data-link=live]:not(:has(.sending, [aria-busy=true]))"))
    && [...document.querySelectorAll("body, dialog[open]")].every(each => each.dataset.revision >= arguments[0])"""
COMMANDS = {
    "NewSession": "",
    "Navigate": "/url",
    "ExecuteScript": "/execute/sync",
    "ElementClick": "/element/{id}/click",
    "ElementSendKeys": "/element/{id}/value",
}
"""WebDriver's commands: their names for Firefox, and their paths for WebKit."""

Call = Callable[[str, dict[str, Any]], Any]


def _until(attempt: Callable[[], Any], what: str) -> Any:
    end = time.monotonic() + PATIENCE
    while time.monotonic() < end:
        with suppress(ConnectionError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise TimeoutError(what)


class Phone:
    """A page that someone uses. Elements are named by CSS selectors."""

    def __init__(self, call: Call, server: Any) -> None:
        self._call, self._server = call, server

    def open(self, path: str = "/") -> None:
        self._call("Navigate", {"url": f"http://table.test{path}?code={CODE}"})
        self.settle()

    def run(self, script: str, *arguments: Any) -> Any:
        return self._call("ExecuteScript", {"script": script, "args": arguments})

    def wait_for(self, script: str, *arguments: Any) -> Any:
        """What the script returns, once that is anything."""
        return _until(lambda: self.run(script, *arguments), f"{script} {arguments}")

    def settle(self) -> None:
        _until(lambda: self.run(IS_CURRENT, self._server.table.view.revision), "the page did not catch up")

    def _find(self, selector: str) -> str:
        script = """const scope = document.querySelector("dialog[open]") ?? document;
            const found = [...scope.querySelectorAll(arguments[0])].find(each => each.getClientRects().length);
            found?.scrollIntoView({block: "center"});
            return found"""
        return str(self.wait_for(script, selector)[ELEMENT])

    def tap(self, *selectors: str) -> None:
        for selector in selectors:
            time.sleep(SETTLE)
            self._call("ElementClick", {"id": self._find(selector)})
            self.settle()

    def type(self, selector: str, text: str) -> None:
        self._call("ElementSendKeys", {"id": self._find(selector), "text": text})

    def upload(self, selector: str, file: Path) -> None:
        """Choose a file in a file field, as the phone's camera or file picker would."""
        self.type(selector, str(file))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


@contextmanager
def _started(command: list[str], home: str) -> Iterator[None]:
    environment = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment | {"HOME": home}, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(server: Any) -> Iterator[Phone]:
    """Safari's engine, though not iOS's touch or sleep."""
    port, session, proxy = _free_port(), "", f"127.0.0.1:{server.port}"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(command: str, parameters: dict[str, Any]) -> Any:
        url = f"http://127.0.0.1:{port}/session{session}{COMMANDS[command].format(**parameters)}"
        try:
            with opener.open(url, json.dumps(parameters).encode(), PATIENCE) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            with error:
                raise RuntimeError(error.read().decode()) from None

    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, _started(command, home):
        _until(lambda: socket.create_connection(("127.0.0.1", port)), "WebKit did not start").close()
        wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}}
        session = "/" + call("NewSession", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        yield Phone(call, server)


@contextmanager
def firefox(server: Any) -> Iterator[Phone]:
    """Through Marionette, Firefox's own form of WebDriver, as Debian has no geckodriver."""
    port = _free_port()
    preferences: dict[str, Any] = {"marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": server.port}
    preferences["network.proxy.failover_direct"] = preferences["network.proxy.allow_bypass"] = False

    def receive() -> Any:
        return json.loads(wire.read(int(b"".join(iter(lambda: wire.read(1) or b":", b":")))))

    def call(command: str, parameters: dict[str, Any]) -> Any:
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        if error:
            raise RuntimeError(error["message"])
        return result.get("value")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
        Path(home, "user.js").write_text("".join(lines))
        with _started(["firefox-esr", "--headless", "--marionette", "--profile", home, "--window-size=500,800"], home):
            connection = _until(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE), "no Firefox")
            with connection, connection.makefile("rb") as wire:
                receive()
                call("NewSession", {})
                yield Phone(call, server)
