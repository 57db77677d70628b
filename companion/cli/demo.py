"""quest-companion demo"""

import sys
import webbrowser
from pathlib import Path

import click

from companion.cli.serve import (
    announce,
    code_option,
    host_option,
    port_option,
    settings_from,
    settings_option,
    starting,
)
from companion.runtime.demo import running_demo
from companion.runtime.service import keep_running


@click.command()
@host_option
@port_option
@code_option
@settings_option
def demo(code: str | None, settings_file: Path | None, **given: str | int | None) -> None:
    """Try a game in progress, with an invented box and a virtual dice tray. Nothing of it is kept."""
    with starting(), running_demo(settings_from(settings_file, given), code) as run:
        if sys.stdout.isatty():
            webbrowser.open(f"{run.url}/table")
        keep_running(run, announce)
