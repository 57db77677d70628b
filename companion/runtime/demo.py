"""The demo: the real service with an invented game, a virtual tray, and data that is thrown away."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.runtime.demo_game import set_up_demo
from companion.runtime.service import Wired, running
from companion.runtime.virtual_tray import VirtualTray
from companion.storage.settings import Settings


@contextmanager
def running_demo(settings: Settings, code: str | None) -> Iterator[Wired]:
    """Serve until the block ends, where `settings` say, and leaving the real devices alone. Raises StartError."""
    tray, settings = VirtualTray(), settings.model_copy(update={"buttons": "none"})
    with tempfile.TemporaryDirectory() as data_dir, running(settings, Path(data_dir), code, lambda: tray) as run:
        tray.table, run.service.tray = run.service.table, tray
        run.camera_loop.follows_cues = False
        set_up_demo(tray.table)
        yield run
