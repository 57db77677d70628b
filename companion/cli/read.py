"""`quest-companion read`: the dice in pictures and videos, by the reader that the game uses."""

import time
from pathlib import Path
from typing import Literal

import click

from companion.cli.read_cards import read_cards
from companion.cli.reports import Report, report_each
from vision import videos
from vision.dice.reader import Reader
from vision.dice.reading import KINDS, Kind, Reading
from vision.dice.watcher import Watcher
from vision.pictures import decode

DOUBTS = {
    "unclear": "something is unclear",
    "cocked": "a die is cocked",
    "edge": "a die is partly out of the picture",
    "kind": "a die is not of the kind expected",
}


@click.command()
@click.option("--expect", type=click.Choice([*KINDS, "card"]), required=True, help="The kind of die, or cards.")
@click.option(
    "--known",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A picture of each known card, which its file's name names.",
)
@click.option("--no-facts", is_flag=True, help="Do not read the cards that are not known.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.argument("files", metavar="PICTURE|VIDEO...", nargs=-1, required=True)
def read(
    expect: Kind | Literal["card"], known: Path | None, no_facts: bool, as_json: bool, files: tuple[str, ...]
) -> None:
    """Read the dice or cards in pictures, or each throw in videos.

    Pictures are JPEG, PNG, WebP, BMP or HEIC, of up to 70 megapixels. Videos are MP4, MOV, AVI, MKV or WebM, of up
    to 4K and 30 minutes.
    """
    if expect == "card":
        read_cards(files, known, with_facts=not no_facts, as_json=as_json)
        return
    if known or no_facts:
        raise click.UsageError("--known and --no-facts go with --expect card.")
    reader = Reader()

    def examine(path: Path) -> Report:
        return (_watch_video if videos.is_video(path) else _read_picture)(path, reader, expect)

    report_each(files, examine, _describe, as_json=as_json)


def _read_picture(path: Path, reader: Reader, expect: Kind) -> Report:
    decoded = decode(path)
    started = time.perf_counter()
    reading = reader.read(decoded.picture, expect)
    elapsed = time.perf_counter() - started
    return {**_report(reading, expect, decoded.scale), "ms": round(elapsed * 1000, 1)}


def _watch_video(path: Path, reader: Reader, expect: Kind) -> Report:
    watcher = Watcher(reader)
    throws = [
        {"seconds": round(seconds, 2), **_report(rest.thrown, expect)}
        for seconds, frame in videos.frames(path)
        if (rest := watcher.see(frame, seconds, expect)) and rest.thrown.dice
    ]
    return {"throws": throws}


def _report(reading: Reading, expect: Kind, scale: int = 1) -> Report:
    # The game asks about a die of the wrong kind, however clearly it was read.
    doubt = reading.doubt or ("kind" if any(die.kind != expect for die in reading.dice) else None)
    dice = [
        {
            "kind": die.kind,
            "value": die.value,
            "box": [side * scale for side in die.box],
            "sure": die.sure,
            "body": die.body,
        }
        for die in reading.dice
    ]
    return {"dice": dice, "sure": reading.sure and doubt is None, "doubt": doubt}


def _describe(report: Report) -> str:
    if "throws" not in report:
        return _describe_dice(report)
    return "".join(f"\n  at {one['seconds']:.1f} s: {_describe_dice(one)}" for one in report["throws"]) or "no throws"


def _describe_dice(report: Report) -> str:
    dice = ", ".join(
        f"{'Monster Die' if die['kind'] == 'monster' else die['kind']} {die['value']}{'' if die['sure'] else '?'}"
        for die in report["dice"]
    )
    doubt = f" (not sure: {DOUBTS[report['doubt']]})" if report["doubt"] else ""
    return f"{dice or 'no dice'}{doubt}"
