"""quest-companion serve"""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import click

from companion.runtime.service import StartError, Wired, keep_running, running_with_devices
from companion.storage.settings import Settings, SettingsError, default_data_dir, load_settings


def _check_code(_context: click.Context, _option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not (code.strip() and code.isascii() and code.isprintable() and len(code) <= 100):
        raise click.BadParameter("it must be 6 to 100 ASCII characters")
    return code and code.strip()


def settings_from(file: Path | None, options: Mapping[str, str | int | None]) -> Settings:
    """The settings file, overridden by the options that were given."""
    return load_settings(file).model_copy(update={name: value for name, value in options.items() if value is not None})


@contextmanager
def starting() -> Iterator[None]:
    """Print the log, and a reason for not starting as an error."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    logging.getLogger("waitress").setLevel(logging.WARNING)  # It reports every page that is closed.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        yield
    except (SettingsError, StartError) as error:
        raise click.ClickException(str(error)) from None


def announce(run: Wired) -> None:
    """Print where the table is."""
    code = run.service.table.view.code
    click.echo(f"Table screen: {run.url}/table")
    for url in run.service.join_urls() or [f"{run.url}/?code={code}"]:
        click.echo(f"Phones:       {url}")
    click.echo(f"Table code:   {code}")


host_option = click.option("--host", help="The address to listen on.  [default: 0.0.0.0]")
port_option = click.option("--port", type=click.IntRange(0, 65535), help="0 picks a free one.  [default: 8080]")
code_option = click.option("--code", callback=_check_code, help="The table code.  [default: made up once, and kept]")
settings_option = click.option("--settings", "settings_file", type=click.Path(path_type=Path), help="A settings file.")


@click.command()
@host_option
@port_option
@click.option("--data-dir", type=click.Path(path_type=Path), help="Where games and the box are kept.")
@code_option
@click.option("--camera", metavar="auto|none|DEVICE|VIDEO|FOLDER", help="Each picture in a folder is the next throw.")
@click.option("--buttons", type=click.Choice(["auto", "none"], case_sensitive=False))
@settings_option
def serve(data_dir: Path | None, code: str | None, settings_file: Path | None, **given: str | int | None) -> None:
    """Run the table. Options override the settings file."""
    data_dir = (data_dir or default_data_dir()).absolute()
    with starting(), running_with_devices(settings_from(settings_file, given), data_dir, code) as run:
        keep_running(run, announce)
