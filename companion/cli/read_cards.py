"""`quest-companion read --expect card`: the cards and tiles in pictures, by the reader that the game uses."""

import time
from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np

from companion.cli.reports import Report, report_each
from vision.cards.finder import find_cards
from vision.cards.known import KnownCards
from vision.cards.reader import CardReader, Cutout
from vision.pictures import SUFFIXES, decode


def read_cards(files: Iterable[str], folder: Path | None, *, with_facts: bool, as_json: bool) -> None:
    """Print the cards in each picture: which of those in `folder` they are, or else what they say."""
    known = _known_in(folder) if folder else KnownCards()
    reader = CardReader()

    def examine(path: Path) -> Report:
        decoded = decode(path)
        started = time.perf_counter()
        found = find_cards(decoded.picture, known)
        cards = []
        for seen in found:
            card: Report = {"known": seen.known, "sure": seen.sure}
            corners = seen.corners
            if seen.known is None and with_facts:
                loading = time.perf_counter()
                reader.warm()
                started += time.perf_counter() - loading
                reading = reader.read(Cutout.of(decoded.picture, corners))
                corners = np.roll(corners, -reading.quarters, axis=0)
                card |= {
                    "facts": reading.facts,
                    "doubtful": sorted(reading.doubtful),
                    "text": reading.clauses,
                    "note": reading.note,
                    "note_is_rule": reading.note_is_rule,
                }
            cards.append({**card, "corners": ((corners + 0.5) * decoded.scale).round().astype(int).tolist()})
        elapsed = time.perf_counter() - started
        return {"cards": cards, "sure": all(seen.sure for seen in found), "ms": round(elapsed * 1000, 1)}

    with reader:
        report_each(files, examine, _describe, as_json=as_json)


def _known_in(folder: Path) -> KnownCards:
    known = KnownCards()
    for path in sorted(folder.iterdir()):
        if path.suffix.strip().lower() not in SUFFIXES or path.name.startswith("."):
            continue
        if path.stem in known:
            raise click.BadParameter(f"two pictures are named {path.stem}", param_hint="--known")
        try:
            known.add(path.stem, decode(path, 1024).picture)
        except (OSError, ValueError) as error:
            raise click.BadParameter(f"{path.name}: {error}", param_hint="--known") from error
    return known


def _describe(report: Report) -> str:
    return "; ".join(map(_describe_card, report["cards"])) or "no cards"


def _describe_card(card: Report) -> str:
    if card["known"] is not None:
        return f"{card['known']}{'' if card['sure'] else '?'}"
    facts = (
        f"{name} {value}{'?' if name in card['doubtful'] else ''}" for name, value in card.get("facts", {}).items()
    )
    return ", ".join(["a new card", *facts])
