"""quest-companion serve"""

import logging
from collections.abc import Mapping
from pathlib import Path

import click

from companion.runtime import heap
from companion.runtime.service import keep_running, running
from companion.storage.settings import Settings, SettingsError, default_data_dir, load_settings
from hardware.camera import opener_for
from hardware.frames import Optics


def _check_code(_context: click.Context, _option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not (code.strip() and code.isascii() and code.isprintable() and len(code) <= 100):
        raise click.BadParameter("it must be 1 to 100 ASCII characters")
    return code and code.strip()


def overridden(settings: Settings, options: Mapping[str, str | int | None]) -> Settings:
    return settings.model_copy(update={name: value for name, value in options.items() if value is not None})


host_option = click.option("--host", help="The address to listen on.  [default: 0.0.0.0]")
port_option = click.option("--port", type=click.IntRange(0, 65535), help="0 picks a free one.  [default: 8080]")
code_option = click.option("--code", callback=_check_code, help="The table code.  [default: made up once, and kept]")


@click.command()
@host_option
@port_option
@click.option("--data-dir", type=click.Path(path_type=Path), help="Where games and the box are kept.")
@code_option
@click.option("--camera", metavar="auto|none|DEVICE|VIDEO|FOLDER", help="Each picture in a folder is the next throw.")
@click.option("--buttons", type=click.Choice(["auto", "none"], case_sensitive=False))
@click.option("--settings", "settings_file", type=click.Path(path_type=Path), help="The settings file.")
def serve(data_dir: Path | None, code: str | None, settings_file: Path | None, **given: str | int | None) -> None:
    """Run the table. Options override the settings file."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    logging.getLogger("waitress").setLevel(logging.WARNING)  # It reports every page that is closed.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    heap.share()
    try:
        settings = overridden(load_settings(settings_file), given)
        opener = opener_for(settings.camera, Optics(settings.camera_width, settings.mains_hz, settings.focus_cm))
    except (SettingsError, ValueError) as error:
        raise click.ClickException(str(error)) from None
    with running(settings, (data_dir or default_data_dir()).absolute(), code, opener) as run:
        keep_running(run)
