import os
from contextlib import ExitStack

import pytest
from hypothesis import settings as hypothesis_settings

from companion.runtime.service import running
from companion.storage.settings import Settings
from tests.games import CODE, Players

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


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


@pytest.fixture
def start_server(tmp_path):
    """Starts servers, each with data of its own: `start_server(opener=..., pins=..., **settings)`."""
    servers = []

    def start(**options):
        servers.append(Server(tmp_path / f"data-{len(servers)}", **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def players(server):
    return server.players


@pytest.fixture
def in_english(server):
    """A request is under way, so that words can be asked for."""
    with server.run.app.test_request_context():
        yield
