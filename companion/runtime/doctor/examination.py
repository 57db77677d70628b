"""Every check, in order, as `quest-companion doctor` makes them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.runtime.doctor import devices, system, timings
from companion.runtime.doctor.findings import Finding, finding_of
from companion.runtime.doctor.report import bug_report
from companion.storage.settings import APP, SYSTEM_DATA_DIR, Settings, SettingsError, default_data_dir, load_settings
from hardware import health


@dataclass(frozen=True)
class Requests:
    """What is asked for beyond the usual: a file for the camera's view, and a press of each button."""

    picture: Path | None = None
    press: bool = False


class Examination:
    """`say` gets what the person at the computer should know or do meanwhile."""

    def __init__(self, settings_file: Path | None, data_dir: Path | None, say: Callable[[str], None]) -> None:
        try:
            self._settings = load_settings(settings_file and settings_file.absolute())
            self._of_settings = Finding("ok", "They make sense.")
        except SettingsError as error:
            self._settings = Settings()
            self._of_settings = Finding("FAIL", str(error), "Mend the file. The checks below use the defaults.")
        self._service = health.unit_state(APP)
        self._data_dir = (data_dir or (SYSTEM_DATA_DIR if self._service else default_data_dir())).absolute()
        self._say = say
        self.findings: dict[str, Finding] = {}

    def run(self, requests: Requests) -> Iterator[tuple[str, Finding]]:
        """Each part's name and its finding, as it is made. A running service is paused for the last few."""
        for part, check in self._checks(requests):
            self.findings[part] = finding_of(check)
            yield part, self.findings[part]

    def report(self) -> str:
        """What has been found so far, as the text of a file for a bug report."""
        return bug_report(self._settings, self.findings, self._data_dir)

    def _checks(self, requests: Requests) -> Iterator[tuple[str, Callable[[], Finding]]]:
        settings, is_appliance = self._settings, self._service is not None
        yield "Settings", lambda: self._of_settings
        yield "Service", partial(system.check_service, self._service, settings.port)
        yield "Screen", partial(system.check_screen, settings.port)
        yield "Network", partial(system.check_network, settings)
        yield "Storage", partial(system.check_storage, self._data_dir)
        yield "Power", system.check_power
        with devices.devices_lent(self._service, self._say) as is_free:
            if is_free:
                picture = requests.picture and requests.picture.absolute()
                ask_to_press = self._say if requests.press else None
                yield "Camera", partial(devices.check_camera, settings, is_appliance, picture)
                yield "Buttons", partial(devices.check_buttons, settings, is_appliance, ask_to_press)
            else:
                busy = partial(Finding, "note", "Not checked: the service is using it.", "Run this with sudo.")
                yield "Camera", busy
                yield "Buttons", busy
            yield "Dice", timings.check_dice_reader
            yield "Tap", partial(timings.check_tap, self._data_dir)
            yield "Cards", timings.check_known_card
            yield "Reading", timings.check_new_card
