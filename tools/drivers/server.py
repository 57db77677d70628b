"""The real service in this process."""

from contextlib import ExitStack

from companion.runtime.service import running
from companion.storage.settings import Settings
from tools.drivers.players import CODE, Players


class Server:
    """The real service on a free loopback port. `restart` keeps its port and its data."""

    def __init__(self, data_dir, opener=None, pins=None, **settings):
        self.data_dir, self._opener, self._pins = data_dir, opener, pins
        self._settings = Settings(host="127.0.0.1", buttons="auto" if pins else "none", **settings)
        self.port = 0
        self.start()

    def start(self):
        self._stack = ExitStack()
        settings = self._settings.model_copy(update={"port": self.port})
        self.run = self._stack.enter_context(running(settings, self.data_dir, CODE, self._opener, self._pins))
        self.url, self.table = self.run.url, self.run.service.table
        self.port = int(self.url.rsplit(":", 1)[1])
        self.players = Players(self.url)

    def stop(self):
        self._stack.close()

    def restart(self):
        self.stop()
        self.start()
