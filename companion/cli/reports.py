"""One answer per file, for the commands that take many."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

Report = dict[str, Any]


def report_each(
    files: Iterable[str], examine: Callable[[Path], Report], describe: Callable[[Report], str], *, as_json: bool
) -> None:
    """Print each file's report in order. A file that raises OSError or ValueError gets its cause, and exit status 1."""
    failed = False
    for file in files:
        try:
            report = examine(Path(file))
        except (OSError, ValueError) as error:
            failed = True
            cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
            line = json.dumps({"file": file, "error": cause}) if as_json else f"{file}: {cause}"
            click.echo(line, err=not as_json)
        else:
            click.echo(json.dumps({"file": file, **report}) if as_json else f"{file}: {describe(report)}")
    if failed:
        raise SystemExit(1)
