import pytest
from playwright.sync_api import expect

from tools.drivers import browser as devices

expect.set_options(timeout=devices.PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with devices.chromium() as browser:
        yield browser


class Opener:
    """Opens devices on the test's server, or on another that is given."""

    def __init__(self, browser, request):
        self._browser, self._request, self.opened = browser, request, []

    def _open(self, kind, *arguments, server=None, **options):
        server = server or self._request.getfixturevalue("server")
        self.opened.append(kind(self._browser, server, *arguments, **options))
        return self.opened[-1]

    def table(self, **options):
        return self._open(devices.table_screen, **options)

    def phone(self, name=None, **options):
        return self._open(devices.phone, name, **options)


@pytest.fixture
def open_on(browser, start_server, request):
    """Every test also fails on a script error, a breach of the security policy, or a server error."""
    opener = Opener(browser, request)
    yield opener
    for device in opener.opened:
        device.close()
    assert [error for device in opener.opened for error in device.errors] == []
