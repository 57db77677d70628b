"""`quest-companion read`: the dice in pictures, by the reader that the game uses."""

import time
from pathlib import Path

import click

from companion.cli.reports import Report, report_each
from vision.dice.reader import Reader
from vision.dice.reading import KINDS, Kind
from vision.pictures import decode

DOUBTS = {
    "unclear": "something is unclear",
    "cocked": "a die is cocked",
    "edge": "a die is partly out of the picture",
    "kind": "a die is not of the kind expected",
}


@click.command()
@click.option("--expect", type=click.Choice(KINDS), required=True, help="The kind of die that was thrown.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each picture.")
@click.argument("pictures", metavar="PICTURE...", nargs=-1, required=True)
def read(expect: Kind, as_json: bool, pictures: tuple[str, ...]) -> None:
    """Read the dice in JPEG, PNG, WebP, BMP or HEIC pictures of up to 70 megapixels."""
    reader = Reader()

    def examine(path: Path) -> Report:
        decoded = decode(path)
        started = time.perf_counter()
        reading = reader.read(decoded.picture, expect)
        elapsed = time.perf_counter() - started
        # The game asks about a die of the wrong kind, however clearly it was read.
        doubt = reading.doubt or ("kind" if any(die.kind != expect for die in reading.dice) else None)
        return {
            "dice": [
                {
                    "kind": die.kind,
                    "value": die.value,
                    "box": [side * decoded.scale for side in die.box],
                    "sure": die.sure,
                    "body": die.body,
                }
                for die in reading.dice
            ],
            "sure": reading.sure and doubt is None,
            "doubt": doubt,
            "ms": round(elapsed * 1000, 1),
        }

    report_each(pictures, examine, _describe, as_json=as_json)


def _describe(report: Report) -> str:
    dice = ", ".join(
        f"{'Monster Die' if die['kind'] == 'monster' else die['kind']} {die['value']}{'' if die['sure'] else '?'}"
        for die in report["dice"]
    )
    doubt = f" (not sure: {DOUBTS[report['doubt']]})" if report["doubt"] else ""
    return f"{dice or 'no dice'}{doubt}"
