"""Shows the table page full screen in Chromium, and until the service answers, a page that says why not."""

import html
import os
import subprocess
import tempfile
import time
from pathlib import Path

from companion.storage.settings import SettingsError, load_settings
from hardware.network import is_serving

POLL_SECONDS = 1
PATIENCE_SECONDS = 180
FLAGS = (
    "--kiosk",
    "--incognito",
    "--no-first-run",
    "--noerrdialogs",
    "--password-store=basic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=Translate,OverscrollHistoryNavigation",
    "--disable-pinch",
    "--autoplay-policy=no-user-gesture-required",
    "--enable-speech-dispatcher",
)


def _page(text: str, refresh: str = str(POLL_SECONDS)) -> str:
    return (
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="{refresh}">'
        '<body style="margin:15vh 10vw;background:#1b1712;color:#f3ead8;font:5vh sans-serif;white-space:pre-wrap">'
        f"{html.escape(text)}"
    )


def waiting_page(waited: float) -> tuple[str, bool]:
    """The page to show after `waited` seconds, and whether it leads on to the table."""
    try:
        port = load_settings().port
    except SettingsError as error:
        return _page(f"The settings need mending.\n\n{error}"), False
    if is_serving(port):
        return _page("", f"0; url=http://127.0.0.1:{port}/table#kiosk"), True
    if waited < PATIENCE_SECONDS:
        return _page("Quest companion is starting…"), False
    return _page("Quest companion does not start. To see why, run:\n\nsudo quest-companion doctor"), False


def main() -> int:
    # A profile in memory spares the card, and never asks to restore pages after the plug was pulled.
    with tempfile.TemporaryDirectory(dir=os.environ.get("XDG_RUNTIME_DIR")) as folder:
        page, draft = Path(folder, "waiting.html"), Path(folder, "draft.html")
        page.write_text(_page(""), encoding="utf-8")
        wayland = ["--ozone-platform=wayland"] if "WAYLAND_DISPLAY" in os.environ else []
        browser = subprocess.Popen(["chromium", *FLAGS, *wayland, f"--user-data-dir={folder}/profile", page.as_uri()])
        started, is_ready = time.monotonic(), False
        while not is_ready and browser.poll() is None:
            text, is_ready = waiting_page(time.monotonic() - started)
            draft.write_text(text, encoding="utf-8")
            draft.replace(page)
            time.sleep(POLL_SECONDS)
        return browser.wait()


if __name__ == "__main__":
    raise SystemExit(main())
