"""quest-companion doctor"""

from pathlib import Path
from typing import TextIO

import click

from companion.runtime.doctor.examination import Examination, Requests

COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@click.option("--settings", "settings_file", type=click.Path(path_type=Path), help="The settings file to check.")
@click.option("--data-dir", type=click.Path(path_type=Path), help="Where games are saved.")
@click.option("--picture", type=click.Path(path_type=Path), help="Save what the camera sees in this JPEG file.")
@click.option("--press", is_flag=True, help="Ask for a press of each button, to test its wires.")
@click.option("--report", type=click.File("w", "utf-8", lazy=False), help="Write a file to attach to a bug report.")
def doctor(
    settings_file: Path | None, data_dir: Path | None, picture: Path | None, press: bool, report: TextIO | None
) -> None:
    """Check camera, buttons, screen, network, storage and power, and time the readers and a tap."""
    examination = Examination(settings_file, data_dir, lambda text: click.echo(f"{'':6}{text}"))
    for part, finding in examination.run(Requests(picture, press)):
        click.echo(f"{click.style(f'{finding.verdict:<5}', fg=COLOURS[finding.verdict])} {part:<9}{finding.detail}")
        if finding.remedy:
            click.echo(f"{'':15}{finding.remedy}")
    if report:
        report.write(examination.report())
        click.echo(f"Attach {report.name} to your bug report. It holds no table code, password or names.")
    if any(finding.verdict == "FAIL" for finding in examination.findings.values()):
        raise SystemExit(1)
