"""The settings file. `settings.toml` beside this module is its commented template."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator, model_validator

APP = "quest-companion"
FORMAT = 1
TEMPLATE = Path(__file__).with_name("settings.toml")
SYSTEM_SETTINGS = Path("/etc") / APP / "settings.toml"
SYSTEM_DATA_DIR = Path("/var/lib") / APP
HOTSPOT_FILE = "hotspot.toml"
"""Beside the settings: their [hotspot] section, which the installer keeps where only the service can read it."""
DEFAULT_PINS = {"previous": 5, "next": 6, "ok": 13, "undo": 19}


class SettingsError(ValueError):
    """The settings cannot be used. The message names the file and the cause."""


def _tidy(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _tidy_keys(table: object, known: list[str]) -> object:
    """Spell each key as it is known, refusing one that is misspelt, misplaced or given twice."""
    if not isinstance(table, dict):
        return table
    tidy = {}
    for written, value in table.items():
        key = written.strip().lower().replace("-", "_")
        if key in tidy:
            raise ValueError(f"'{key}' is given twice")
        if key not in known:
            if key in Settings.model_fields:
                raise ValueError(f"'{written}' belongs above the first [section]")
            if key in DEFAULT_PINS:
                raise ValueError(f"'{written}' belongs under [pins]")
            close = difflib.get_close_matches(key, known, n=1)
            hint = f"Did you mean '{close[0]}'?" if close else f"The keys are {', '.join(known)}."
            raise ValueError(f"there is no setting '{written}'. {hint}")
        tidy[key] = value
    return tidy


def _refuse_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a number is needed, not true or false")
    return value


Word = BeforeValidator(_tidy)
Number = BeforeValidator(_refuse_boolean)
Pin = Annotated[int, Field(ge=2, le=27), Number]  # GPIO 0 and 1 are kept for identifying add-on boards.


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, table: object) -> object:
        return _tidy_keys(table, list(cls.model_fields))


class Hotspot(_Section):
    """The Pi's own Wi-Fi network. Both are taken exactly as written."""

    name: str = Field(min_length=1, max_length=32)
    password: str = Field(min_length=8, max_length=63, repr=False)


class Settings(_Section):
    """Everything that can be set, with the meanings given in the template."""

    format: int = FORMAT
    host: Annotated[str, Field(min_length=1), Word] = "0.0.0.0"
    port: Annotated[int, Field(ge=1, le=65535), Number] = 8080
    language: Annotated[Literal["en", "it", "es", "hu", "fi"] | None, Word] = None
    camera: str = "auto"
    camera_width: int = Field(default=1280, ge=320, le=4096)
    mains_hz: int = 50
    focus_cm: float | None = Field(default=None, ge=5, le=200)
    buttons: Annotated[Literal["auto", "none"], Word] = "auto"
    gpio_driver: Annotated[Literal["lgpio", "rpigpio"], Word] = "lgpio"
    light_pin: Pin | None = None
    pins: dict[str, Pin] = DEFAULT_PINS
    hotspot: Hotspot | None = None

    @field_validator("mains_hz")
    @classmethod
    def _check_mains(cls, hertz: int) -> int:
        if hertz not in (50, 60):
            raise ValueError(f"it must be 50 or 60, not {hertz}")
        return hertz

    @field_validator("pins", mode="before")
    @classmethod
    def _complete_pins(cls, table: object) -> object:
        pins = _tidy_keys(table, list(DEFAULT_PINS))
        return DEFAULT_PINS | pins if isinstance(pins, dict) else pins

    @model_validator(mode="after")
    def _check_clashes(self) -> Self:
        users: dict[int, str] = {}
        for name, pin in [*self.pins.items(), ("light_pin", self.light_pin)]:
            if pin is not None and users.setdefault(pin, name) != name:
                raise ValueError(f"'{users[pin]}' and '{name}' are both on GPIO {pin}")
        return self


def default_data_dir() -> Path:
    """Where this user's games and box are kept."""
    return platformdirs.user_data_path(APP, appauthor=False)


def default_settings_path() -> Path:
    """The installer's file where there is one, otherwise the user's own."""
    own = platformdirs.user_config_path(APP, appauthor=False) / "settings.toml"
    return SYSTEM_SETTINGS if SYSTEM_SETTINGS.exists() else own


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, or the default file, which need not exist. Raises SettingsError."""
    if path is None:
        path = default_settings_path()
        if not path.exists():
            return Settings()
    settings, private = read_settings_file(path), path.with_name(HOTSPOT_FILE)
    if settings.hotspot is None and os.access(private, os.R_OK):
        return settings.model_copy(update={"hotspot": read_settings_file(private).hotspot})
    return settings


def read_settings_file(path: Path) -> Settings:
    """What this one file says. Raises SettingsError."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path}: it is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f'{path}: {error}. Lines read like port = 8080 or camera = "auto".') from error
    # A later format may have keys that this version would call misspelt, so it is named first.
    written = next((value for key, value in table.items() if _tidy(key) == "format"), FORMAT)
    if str(written).strip() != str(FORMAT):
        raise SettingsError(f"{path}: it has format {written}, and this version reads format {FORMAT}.")
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        raise SettingsError(f"{path}: " + "; ".join(_describe(problem) for problem in error.errors())) from None


def _describe(problem: Any) -> str:
    key = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    elif problem["type"] == "missing" or key.startswith("hotspot"):  # A password stays out of the log.
        cause = problem["msg"]
    else:
        cause = f"{problem['msg']}, not {problem['input']!r}"
    return f"{key}: {cause}" if key else cause
