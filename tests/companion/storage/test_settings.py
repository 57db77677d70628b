import re

import pytest

from companion.storage import settings
from companion.storage.settings import TEMPLATE, Settings, SettingsError, load_settings

CLEAN = 'port = 80\nlanguage = "fi"\ngpio_driver = "rpigpio"\n[pins]\nok = 17\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "settings.toml")

    return load


def test_the_template_shows_the_defaults_and_every_setting(load):
    assert load_settings(TEMPLATE) == Settings()
    everything = load(re.sub(r"^# (\w+ = )", r"\1", TEMPLATE.read_text(), flags=re.MULTILINE))
    assert set(Settings.model_fields) - everything.model_fields_set == {"hotspot"}


def test_what_is_left_out_keeps_its_default(load):
    loaded = load(CLEAN)
    assert (loaded.port, loaded.language, loaded.camera) == (80, "fi", "auto")
    assert loaded.pins == {"previous": 5, "next": 6, "ok": 17, "undo": 19}


def test_a_file_from_windows_with_loose_spelling_reads_the_same(load):
    untidy = '\ufeff  Port = "80" \r\nLANGUAGE = " FI "\r\ngpio-driver = "RPiGPIO"\r\n\r\n[ Pins ]\r\nOK = 17'
    assert load(untidy) == load(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prot = 80", "no setting 'prot'. Did you mean 'port'?"),
        ("[pins]\nnxet = 4", "pins: there is no setting 'nxet'. Did you mean 'next'?"),
        ("[pins]\nport = 80", "'port' belongs above the first [section]"),
        ("ok = 4", "'ok' belongs under [pins]"),
        ("port = 1\nPort = 2", "'port' is given twice"),
        ("[pins]\nok = 5", "'previous' and 'ok' are both on GPIO 5"),
        ("light_pin = 19", "'undo' and 'light_pin' are both on GPIO 19"),
        ("[pins]\nok = 33", "pins.ok: Input should be less than or equal to 27, not 33"),
        ("port = true", "port: a number is needed"),
        ('language = "de"', "language: Input should be 'en', 'it', 'es', 'hu' or 'fi', not 'de'"),
        ("mains_hz = 55", "50 or 60"),
        ("camera = auto", "line 1"),
        ("format = 2\nnew_key = 1", "format 2, and this version reads format 1"),
        ('[hotspot]\nname = "x"', "hotspot.password: Field required"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(SettingsError, match=f"settings.toml: .*{re.escape(message)}"):
        load(text)


def test_another_encoding_is_named(load):
    with pytest.raises(SettingsError, match="UTF-8"):
        load(CLEAN, "utf-16")


def test_a_password_is_kept_as_written_and_out_of_messages(load):
    loaded = load('[hotspot]\nname = "Ana\'s Table"\npassword = " Secret $(x) "')
    assert (loaded.hotspot.name, loaded.hotspot.password) == ("Ana's Table", " Secret $(x) ")
    assert "Secret" not in repr(loaded)
    with pytest.raises(SettingsError, match="at least 8") as refusal:
        load('[hotspot]\nname = "x"\npassword = "Secret"')
    assert "Secret" not in str(refusal.value)


def test_only_the_default_file_may_be_absent(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(settings, "SYSTEM_SETTINGS", tmp_path / "system.toml")
    assert load_settings(None) == Settings()
    with pytest.raises(SettingsError, match="No such file"):
        load_settings(tmp_path / "system.toml")
    (tmp_path / "system.toml").write_text("port = 81")
    assert load_settings(None).port == 81
