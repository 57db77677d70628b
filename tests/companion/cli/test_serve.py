"""Starting the service and the demo."""

import pytest
from click.testing import CliRunner

from companion.cli import demo, main, serve


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs a command, which stops as soon as it has said where it serves."""
    for module in (serve, demo):
        monkeypatch.setattr(module, "keep_running", lambda run, announce: announce(run))
    settings = tmp_path / "settings.toml"
    settings.write_text('host = "localhost"\ncamera = "none"\nbuttons = "none"\n')
    monkeypatch.setattr("companion.storage.settings.SYSTEM_SETTINGS", settings)
    return lambda *arguments: CliRunner().invoke(main, [*arguments, "--port", "0"])


@pytest.mark.parametrize("code", ["A", "ABCDE", "A B C D"])
def test_a_new_code_under_six_characters_is_refused(start, tmp_path, code):
    result = start("serve", "--data-dir", str(tmp_path), "--code", code)
    assert result.exit_code == 1 and "at least 6 characters" in result.output


def test_a_short_code_that_is_stored_still_starts(start, server):
    server.table.save_setting("code", "ABC")
    server.stop()
    for given in ((), ("--code", "ABC")):
        assert "Table code:   ABC\n" in start("serve", "--data-dir", str(server.data_dir), *given).output


def test_the_demo_listens_on_the_configured_host(start):
    assert "Phones:       http://localhost:" in start("demo").output
