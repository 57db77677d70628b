import os

import pytest
from hypothesis import settings as hypothesis_settings

from tools.drivers.server import Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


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
